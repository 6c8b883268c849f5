// The list of suggestions. Only the rows in view exist as elements, so its length costs nothing.

import { standing, statusOf } from "./decisions.js";
import { $, element, number, percent, setBar } from "./dom.js";
import { emit, on } from "./events.js";
import { proposalOf, targetOf } from "./proposals.js";
import { ranking } from "./ranking.js";

const SPARE_ROWS = 6;
const MARKS = { undecided: "", accept: "✓", reject: "✕" };
const SPOKEN = { undecided: "", accept: "Accepted", reject: "Rejected" };
const ORDERS = {
  rank: () => 0,
  count: (a, b) => b.count - a.count,
  label: (a, b) => a.label.localeCompare(b.label, "en"),
};

const list = $("list");
let shown = [];
let at = 0;
let pointerY = null;
let drawn = new Map();

export const selected = () => shown[at];
export const upcoming = () => shown.slice(at + 1, at + 3);
export const focus = () => list.focus({ preventScroll: true });
export const chosenStatus = () => document.querySelector("[name=status]:checked").value;
export const isFiltered = () => Boolean($("search").value.trim() || $("kind-filter").value);

const rowHeight = () => parseFloat(getComputedStyle(list).lineHeight);
export const pageLength = () => Math.max(1, Math.floor(list.clientHeight / rowHeight()) - 1);

export function move(by) {
  at = Math.max(0, Math.min(shown.length - 1, at + by));
  const height = rowHeight();
  $("rows").style.height = `${shown.length * height}px`;
  // Keep the next row in view too: it is the one that the author reads next.
  list.scrollTop = Math.min(at * height, Math.max(list.scrollTop, (at + 2) * height - list.clientHeight));
  emit("change");
}

/** After a decision, go on to the next row that still belongs under the chosen tab. */
export function advance() {
  const next = shown.findIndex((row, index) => index > at && statusOf(row.key) === chosenStatus());
  move(next < 0 ? 0 : next - at);
}

export function reveal(row) {
  if (!shown.some(({ key }) => key === row.key)) shown.splice(at, 0, row);
  move(shown.findIndex(({ key }) => key === row.key) - at);
}

export function nextKind() {
  $("kind-filter").selectedIndex = ($("kind-filter").selectedIndex + 1) % $("kind-filter").length;
  filter();
}

export function nextStatus() {
  const tabs = [...document.getElementsByName("status")];
  tabs[(tabs.findIndex((tab) => tab.checked) + 1) % tabs.length].checked = true;
  filter();
}

function matching() {
  const words = $("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [status, kind] = [chosenStatus(), $("kind-filter").value];
  const matches = (row) => {
    const proposal = proposalOf(row);
    const names = [proposal.label, row.phrase, ...row.variants, ...row.abbreviations, targetOf(proposal)?.label];
    const text = names.join("\n").toLowerCase();
    return (!kind || proposal.kind === kind) && words.every((word) => text.includes(word));
  };
  const rows = ranking.rows.filter((row) => statusOf(row.key) === status);
  const order = ORDERS[$("sort").value];
  if (!isFiltered()) return rows.sort(order);
  const typed = words.join(" ");
  const isTyped = (row) => row.label.toLowerCase() === typed;
  return rows.filter(matches).sort((a, b) => isTyped(b) - isTyped(a) || order(a, b));
}

function filter() {
  shown = matching();
  move(-Infinity);
}

/** A new ranking reorders only what lies below both the selection and the pointer. Decided rows keep their place. */
function rerank() {
  const pointed = pointerY === null ? 0 : Math.floor((list.scrollTop + pointerY) / rowHeight());
  const fresh = new Map(ranking.rows.map((row) => [row.key, row]));
  const held = shown.slice(0, Math.max(at, pointed) + 1).map((row, index) => (index !== at && fresh.get(row.key)) || row);
  const keys = new Set(held.map((row) => row.key));
  shown = [...held, ...matching().filter((row) => !keys.has(row.key))];
  emit("change");
}

function draw() {
  const height = rowHeight();
  const first = Math.max(0, Math.floor(list.scrollTop / height) - SPARE_ROWS);
  const last = Math.min(shown.length, Math.ceil((list.scrollTop + list.clientHeight) / height) + SPARE_ROWS);
  const indices = new Set(Array.from({ length: Math.max(0, last - first) }, (_, offset) => first + offset));
  if (selected()) indices.add(at); // Screen readers need it even when it is scrolled away.

  // Unchanged rows keep their element: replacing one between press and release would swallow the click.
  const next = new Map();
  for (const index of [...indices].sort((a, b) => a - b)) {
    const made = option(shown[index], index, height);
    next.set(index, drawn.get(index)?.isEqualNode(made) ? drawn.get(index) : made);
  }
  for (const [index, old] of drawn) if (next.get(index) !== old) old.remove();
  for (const [place, made] of [...next.values()].entries()) {
    if (!made.isConnected) $("rows").insertBefore(made, $("rows").children[place]);
  }
  drawn = next;

  $("rows").style.height = `${shown.length * height}px`;
  if (selected()) list.setAttribute("aria-activedescendant", `row-${at}`);
  else list.removeAttribute("aria-activedescendant");
}

function option(row, index, height) {
  const proposal = proposalOf(row);
  const target = targetOf(proposal);
  const status = statusOf(row.key);
  const saved = standing(row.key)?.saved;
  const where = target ? `${proposal.kind === "class" ? "under" : "synonym of"} ${target.label}` : "no parent";
  const confidence = element("span", { class: "bar", title: `Confidence ${percent(row.confidence)}` });
  const made = element(
    "div",
    {
      id: `row-${index}`,
      class: `row ${status}`,
      role: "option",
      "aria-selected": index === at,
      "aria-posinset": index + 1,
      "aria-setsize": shown.length,
      onclick: () => move(index - at),
    },
    element("span", { class: "mark", "aria-hidden": true }, MARKS[status]),
    element("span", { class: "spoken" }, SPOKEN[status]),
    element("span", { class: "name" }, proposal.label),
    element("span", { class: `where ${proposal.kind}` }, saved ? `saved ${where}` : where),
    row.count > 0 && element("span", { class: "count", title: "Mentions" }, `${number(row.count)}×`),
    row.count > 0 && setBar(confidence, row.confidence),
  );
  made.style.top = `${index * height}px`;
  return made;
}

function count() {
  const counts = { undecided: 0, accept: 0, reject: 0 };
  for (const row of ranking.rows) counts[statusOf(row.key)] += 1;
  for (const [status, total] of Object.entries(counts)) $(`count-${status}`).textContent = number(total);
}

on("ranked", rerank);
on("change", () => {
  if (!ranking) return;
  draw();
  count();
});
$("filters").addEventListener("input", filter);
list.addEventListener("scroll", draw, { passive: true });
list.addEventListener("pointermove", (event) => (pointerY = event.clientY - list.getBoundingClientRect().top));
list.addEventListener("pointerleave", () => (pointerY = null));
addEventListener("keydown", () => (pointerY = null)); // A pointer left lying on the list is not a hand.
new ResizeObserver(draw).observe(list);
