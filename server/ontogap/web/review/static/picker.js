// Choosing any class by typing part of its name or its ID.

import { unsaved } from "./decisions.js";
import { $, element } from "./dom.js";
import { complain } from "./events.js";
import * as list from "./list.js";
import { choose } from "./place.js";
import { canBeParent, proposalOf } from "./proposals.js";
import { get } from "./server.js";

const UNSAVED_MATCHES = 4;

const input = $("picker");
let matches = [];
let at = 0;
let searching = Promise.resolve();

async function search() {
  const typed = input.value;
  const found = await get("/api/classes", { typed }).catch(complain);
  if (typed !== input.value) return;
  matches = typed.trim() ? [...(found ?? []), ...unsavedMatches(typed.trim().toLowerCase())] : [];
  matches.sort((a, b) => isExactly(b, typed) - isExactly(a, typed));
  at = 0;
  draw();
}

const isExactly = (match, typed) => match.label.toLowerCase() === typed.trim().toLowerCase();

function unsavedMatches(typed) {
  const row = list.selected();
  if (proposalOf(row).kind !== "class") return [];
  return [...unsaved().classes.keys()]
    .filter((label) => label.toLowerCase().includes(typed))
    .map((label) => ({ iri: null, label, hint: "accepted" }))
    .filter((target) => canBeParent(target, row))
    .slice(0, UNSAVED_MATCHES);
}

function draw() {
  const options = matches.map((match, index) => element(
    "li",
    { id: `match-${index}`, role: "option", "aria-selected": index === at, onclick: () => pick(match) },
    element("span", { class: "name" }, match.label),
    element("span", { class: "where" }, match.hint),
  ));
  const none = element("li", { role: "option", "aria-disabled": true, class: "muted" }, "No class has such a name.");
  const isOpen = Boolean(input.value.trim());
  $("matches").replaceChildren(...(options.length ? options : [none]));
  $("matches").hidden = !isOpen;
  input.ariaExpanded = isOpen;
  if (options.length) input.setAttribute("aria-activedescendant", `match-${at}`);
  else input.removeAttribute("aria-activedescendant");
  if (isOpen) for (const part of [$("matches"), options[at]]) part?.scrollIntoView({ block: "nearest" });
}

function pick(match) {
  if (!match) return;
  choose(match);
  list.focus();
}

// A quick typist presses Enter before the answer to the last letter has come.
async function pickWhenFound() {
  input.readOnly = true;
  await searching;
  input.readOnly = false;
  pick(matches[at]);
}

input.addEventListener("input", () => (searching = search()));
input.addEventListener("blur", () => {
  input.value = "";
  matches = [];
  draw();
});
input.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && matches.length) {
    at = (at + step + matches.length) % matches.length;
    draw();
  }
  if (event.key === "Enter") pickWhenFound();
  if (step || event.key === "Enter") event.preventDefault();
});
$("matches").addEventListener("mousedown", (event) => event.preventDefault()); // Or the blur would close it first.
