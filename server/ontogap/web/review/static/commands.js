// Everything that the author can do, each with its keys and its button.

import { loaded } from "./detail.js";
import { $, element } from "./dom.js";
import { emit } from "./events.js";
import * as list from "./list.js";
import { chooseNumber, switchKind } from "./place.js";
import { accept, reject, reopen, undo } from "./proposals.js";
import { ranking } from "./ranking.js";
import { nextWay } from "./reuse.js";
import { openSave } from "./save.js";

const SHOWN_AS = { ArrowDown: "↓", ArrowUp: "↑", PageDown: "PgDn", PageUp: "PgUp", Escape: "Esc" };

const onSelected = (action) => (key) => list.selected() && action(list.selected(), key);
const thenAdvance = (decide) => onSelected((row) => decide(row) && list.advance());
const editing = (id) => () => {
  $(id).focus();
  $(id).select();
};

function undoLast() {
  const row = undo();
  if (row) list.reveal(row);
}

const COMMANDS = [
  { keys: ["j", "ArrowDown"], help: "Next", moves: true, run: () => list.move(1) },
  { keys: ["k", "ArrowUp"], help: "Previous", moves: true, run: () => list.move(-1) },
  { keys: ["PageDown", "PageUp"], help: "A page down or up", moves: true,
    run: (key) => list.move((key === "PageUp" ? -1 : 1) * list.pageLength()) },
  { keys: ["Home", "End"], help: "First or last", moves: true,
    run: (key) => list.move(key === "Home" ? -Infinity : Infinity) },
  { keys: ["/"], help: "Search", run: editing("search") },
  { keys: ["t"], help: "To review, accepted or rejected", run: list.nextStatus },
  { keys: ["f"], help: "All kinds, classes or synonyms", run: list.nextKind },
  { keys: ["a"], help: "Accept", button: "accept", run: thenAdvance(accept) },
  { keys: ["r"], help: "Reject", button: "reject", run: thenAdvance(reject) },
  { keys: ["u"], help: "Undo the last decision", button: "undo", run: undoLast },
  { keys: ["o"], help: "Reopen the selected one", button: "reopen", run: onSelected(reopen) },
  { keys: ["e"], help: "Edit the label", run: editing("label") },
  { keys: ["d"], help: "Edit the definition", run: editing("definition") },
  { keys: ["s"], help: "New class or synonym", run: onSelected(switchKind) },
  { keys: ["i"], help: "Reuse its IRI, map to it, or neither", run: onSelected(nextWay) },
  { keys: [..."123456"], shown: ["1–6"], help: "Choose a listed class",
    run: onSelected((row, key) => loaded().then(() => row === list.selected() && chooseNumber(key))) },
  { keys: ["p"], help: "Find another class", run: editing("picker") },
  { keys: ["Escape"], help: "Leave a field, or dismiss a message", button: "dismiss", run: () => emit("problem", null) },
  { keys: ["w"], help: "See the diff and save", button: "show-save", run: openSave },
  { keys: ["?"], help: "These keys", button: "show-keys", run: () => $("keys-dialog").showModal() },
];

addEventListener("keydown", (event) => {
  const { target } = event;
  const isBusy = !ranking || document.querySelector("dialog[open]") || event.defaultPrevented || event.isComposing;
  if (isBusy || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input:not([type=radio], [type=checkbox]), textarea")) {
    const leaves = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)
      || (event.key === "ArrowDown" && target === $("search"));
    if (!leaves) return;
    event.preventDefault();
    list.focus();
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const command = COMMANDS.find(({ keys }) => keys.includes(key));
  // Radio buttons and menus keep their own arrows.
  if (!command || (command.moves && key.length > 1 && target.matches("[type=radio], select"))) return;
  event.preventDefault();
  if (event.repeat && !command.moves) return; // A key held a moment too long must not decide the next row too.
  list.focus();
  command.run(key);
});

// After a click on a choice, the arrows belong to the list again.
addEventListener("change", ({ target }) => target.matches("[type=radio]:not(:focus-visible)") && list.focus());

for (const { keys, shown = keys, help, button, run } of COMMANDS) {
  const caps = shown.map((key) => element("kbd", {}, SHOWN_AS[key] ?? (key.length === 1 ? key.toUpperCase() : key)));
  $("keys").append(element("div", {}, element("dt", {}, ...caps), element("dd", {}, help)));
  $(button)?.addEventListener("click", () => {
    list.focus();
    run();
  });
}
