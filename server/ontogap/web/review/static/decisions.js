// What is decided. A decision shows at once, and is taken off the page again if the log refuses it.

import { emit } from "./events.js";
import { get, post } from "./server.js";

let logged = new Map();
const unconfirmed = new Map();
let stillUnsaved = null;
let lastCall = Promise.resolve();

export let revision = null;

/** The standing decision about a phrase, with its target and whether it is saved; null if there is none. */
export const standing = (key) => (unconfirmed.has(key) ? unconfirmed.get(key).entry : logged.get(key)) ?? null;
export const statusOf = (key) => standing(key)?.decision.decision ?? "undecided";

export const labelOf = ({ decision }) => decision.label || decision.phrase;

/** The accepted entries that are not yet in the ontology: how many, and the classes as label → { key, parent }. */
export const unsaved = () => (stillUnsaved ??= findUnsaved());

function findUnsaved() {
  const found = { count: 0, classes: new Map() };
  for (const key of new Set([...logged.keys(), ...unconfirmed.keys()])) {
    const entry = standing(key);
    if (statusOf(key) !== "accept" || entry.saved) continue;
    found.count += 1;
    if (entry.decision.kind === "class") found.classes.set(labelOf(entry), { key, parent: entry.target });
  }
  return found;
}

function announce() {
  stillUnsaved = null;
  emit("change");
}

/** Log `entry` for the row; null takes its decision back. Resolves to whether that worked. */
export async function record(row, entry) {
  const sent = { entry };
  unconfirmed.set(row.key, sent);
  announce();
  const decision = entry?.decision ?? { phrase: row.phrase, decision: "undecided" };
  try {
    await inTurn(() => post("/api/decisions", decision));
    return true;
  } catch (error) {
    emit("problem", { message: `Your decision about “${row.label}” was not saved. ${error.message}` });
    return false;
  } finally {
    if (unconfirmed.get(row.key) === sent) unconfirmed.delete(row.key);
    announce();
  }
}

/** Learn what other tabs and programs have decided. */
export async function refresh() {
  await inTurn(() => get("/api/state"));
  announce();
}

/** Resolves when every decision made so far has been answered. */
export const settled = () => lastCall;

// One call at a time, so that the log has decisions in the order of the key presses, and no answer is stale.
function inTurn(call) {
  const turn = lastCall.then(call).then((state) => {
    revision = state.revision;
    logged = new Map(Object.entries(state.decisions));
  });
  lastCall = turn.catch(() => {});
  return turn;
}

addEventListener("beforeunload", (event) => {
  if (unconfirmed.size) event.preventDefault();
});
