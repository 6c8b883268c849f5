// What is decided. A decision shows at once, and is taken off the page again if the log refuses it.

import { emit } from "./events.js";
import { get, post } from "./server.js";

let logged = new Map();
const unconfirmed = new Map();
let lastCall = Promise.resolve();

export let revision = null;

/** The standing decision about a phrase, with its target and whether it is saved; null if there is none. */
export const standing = (key) => (unconfirmed.has(key) ? unconfirmed.get(key).entry : logged.get(key)) ?? null;
export const statusOf = (key) => standing(key)?.decision.decision ?? "undecided";

/** Each accepted entry, with its key. */
export function accepted() {
  const keys = new Set([...logged.keys(), ...unconfirmed.keys()]);
  return [...keys].filter((key) => statusOf(key) === "accept").map((key) => ({ key, ...standing(key) }));
}

export const labelOf = ({ decision }) => decision.label || decision.phrase;

/** Log `entry` for the row; null takes its decision back. Resolves to whether that worked. */
export async function record(row, entry) {
  const sent = { entry };
  unconfirmed.set(row.key, sent);
  emit("change");
  const decision = entry ? { ...entry.decision, time: "" } : { phrase: row.phrase, decision: "undecided" };
  try {
    await inTurn(() => post("/api/decisions", decision));
    return true;
  } catch (error) {
    emit("problem", { message: `Your decision about “${row.label}” was not saved. ${error.message}` });
    return false;
  } finally {
    if (unconfirmed.get(row.key) === sent) unconfirmed.delete(row.key);
    emit("change");
  }
}

/** Learn what other tabs and programs have decided. */
export async function refresh() {
  const before = revision;
  await inTurn(() => get("/api/state"));
  if (revision !== before) emit("change");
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
