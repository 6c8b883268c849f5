// What accepting a row would write: the suggestion, with the author's edits. Also accept, reject and undo.

import { labelOf, record, standing, statusOf, unsaved } from "./decisions.js";
import { emit } from "./events.js";

const UNDO_DEPTH = 200;

// Edits to undecided rows and the steps to undo belong to this tab, and outlast a reload.
const kept = JSON.parse(sessionStorage.getItem("edits") ?? "{}");
const drafts = new Map(kept.drafts);
let steps = kept.steps ?? [];
addEventListener("pagehide", () => sessionStorage.setItem("edits", JSON.stringify({ drafts: [...drafts], steps })));

/** From `target` upwards, the labels of unsaved classes, and then the first class that is not one. */
export function climb(target) {
  const labels = [];
  const { classes } = unsaved();
  while (target && !target.iri && classes.has(target.label) && !labels.includes(target.label)) {
    labels.push(target.label);
    target = classes.get(target.label).parent;
  }
  return { labels, top: target };
}

/** A class that is only suggested cannot be a parent, and none can be its own ancestor. */
export function canBeParent(target, row) {
  if (target.iri) return true;
  const { labels } = climb(target);
  const own = standing(row.key);
  return labels.length > 0 && !(own && labels.includes(labelOf(own)));
}

export function proposalOf(row) {
  const suggested = {
    kind: row.kind,
    label: row.label,
    parent: row.parents.find((parent) => canBeParent(parent, row)) ?? null,
    synonym_of: row.synonym_of,
    scope: row.scope,
    abbreviations: row.abbreviations,
    reuse: row.reuse,
    definition: "",
    definition_source: "",
  };
  const proposal = { ...suggested, ...drafts.get(row.key) };
  if (statusOf(row.key) !== "accept") return proposal;
  const entry = standing(row.key);
  const { kind, scope, abbreviations, definition, definition_source } = entry.decision;
  const reuse = entry.decision.reuse ?? (row.reuse && { ...row.reuse, how: "no" });
  const written = kind === "class"
    ? { parent: entry.target, abbreviations, definition, definition_source, reuse }
    : { synonym_of: entry.target, scope: scope ?? "exact" };
  return { ...proposal, kind, label: labelOf(entry), ...written };
}

export const targetOf = (proposal) => (proposal.kind === "class" ? proposal.parent : proposal.synonym_of);

/** An edit to an accepted row is a new decision. */
export function edit(row, changes) {
  if (standing(row.key)?.saved) return;
  const proposal = { ...proposalOf(row), ...changes };
  drafts.set(row.key, { ...drafts.get(row.key), ...changes });
  if (statusOf(row.key) === "accept") decide(row, acceptance(row, proposal), `Changed “${proposal.label}”`);
  else emit("change");
}

/** These three return whether there was anything to do. */
export function accept(row) {
  const proposal = proposalOf(row);
  const target = targetOf(proposal);
  if (statusOf(row.key) === "accept" || (proposal.kind === "synonym" && !target)) return false;
  const where = target ? ` ${proposal.kind === "class" ? "under" : "as a synonym of"} ${target.label}` : "";
  return decide(row, acceptance(row, proposal), `Accepted “${proposal.label}”${where}`);
}

export function reject(row) {
  const entry = { decision: { phrase: row.phrase, decision: "reject", kind: row.kind }, target: null };
  return statusOf(row.key) !== "reject" && decide(row, entry, `Rejected “${row.label}”`);
}

export function reopen(row) {
  if (statusOf(row.key) === "accept") drafts.set(row.key, proposalOf(row));
  return statusOf(row.key) !== "undecided" && decide(row, null, `Reopened “${row.label}”`);
}

// A step is past undoing once it is saved, or once someone else has decided otherwise.
const isUndoable = ({ row, status }) => statusOf(row.key) === status && !standing(row.key)?.saved;

export const canUndo = () => steps.some(isUndoable);

/** Returns the row whose decision was undone, if there was one. */
export function undo() {
  const at = steps.findLastIndex(isUndoable);
  if (at < 0) return null;
  const [{ row, before, message }] = steps.splice(at);
  record(row, before);
  emit("status", `Undone: ${message[0].toLowerCase()}${message.slice(1)}`);
  return row;
}

function decide(row, entry, message) {
  const before = standing(row.key);
  if (before?.saved) return false;
  const step = { row, before, message, status: entry?.decision.decision ?? "undecided" };
  steps = [...steps.slice(-UNDO_DEPTH), step];
  emit("status", message);
  record(row, entry).then((worked) => {
    if (worked) return;
    steps = steps.filter((other) => other !== step);
    emit("status", "");
  });
  return true;
}

function acceptance(row, proposal) {
  const { kind, label, scope, abbreviations, definition, definition_source, reuse } = proposal;
  const target = targetOf(proposal);
  const id = target ? target.iri ?? target.label : "";
  const fields = kind === "class"
    ? { parent: id, abbreviations, definition, definition_source, reuse }
    : { synonym_of: id, scope };
  return { decision: { phrase: row.phrase, decision: "accept", kind, label, ...fields }, target };
}
