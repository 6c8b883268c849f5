// Saving: the diff first, and then exactly that diff.

import { refresh, settled } from "./decisions.js";
import { $, counted, element } from "./dom.js";
import { complain, emit } from "./events.js";
import { get, post } from "./server.js";

let seal = null;

export async function openSave() {
  $("save-dialog").showModal();
  await preview("");
}

async function preview(problem) {
  draw({ summary: "Preparing the diff…", problem });
  try {
    await settled();
    const answer = await get("/api/preview");
    const { changes, diff, warnings } = answer.changes;
    seal = answer.seal;
    const summary = diff ? `This adds ${describe(changes)}.` : "The file already has everything that you accepted.";
    draw({ summary, problem, diff, warnings });
    if (diff) $("save").focus();
  } catch (error) {
    draw({ summary: "Nothing was written.", problem: error.message });
  }
}

async function save() {
  $("save").disabled = true;
  try {
    const { changes } = await post("/api/save", { seal });
    $("save-dialog").close();
    emit("status", `Saved ${describe(changes)}`);
    refresh().catch(complain);
  } catch (error) {
    if ($("save-dialog").open) await preview(error.message);
    else complain(error);
  }
}

function describe(changes) {
  const count = (kind) => changes.filter((change) => change.kind === kind && change.action !== "present").length;
  const parts = [
    count("class") && counted(count("class"), "class", "classes"),
    count("synonym") && counted(count("synonym"), "synonym"),
  ];
  return parts.filter(Boolean).join(" and ");
}

function draw({ summary, problem, diff = "", warnings = [] }) {
  $("save-summary").textContent = summary;
  $("save-problem").textContent = problem;
  $("save-problem").hidden = !problem;
  $("save-warnings").replaceChildren(...warnings.map((warning) => element("li", {}, warning)));
  $("save").disabled = !diff;
  $("diff").hidden = !diff;
  const lines = diff.trimEnd().split(/\r?\n/).slice(2); // The first two name the file, as the title does.
  const tags = { "+": "ins", "-": "del", "@": "i" };
  $("diff").replaceChildren();
  for (const line of lines) $("diff").append(element(tags[line[0]] ?? "span", {}, `${line}\n`));
}

$("save").addEventListener("click", save);
$("save-dialog").addEventListener("keydown", (event) => {
  const page = 0.9 * $("diff").clientHeight;
  const step = { ArrowDown: 40, ArrowUp: -40, PageDown: page, PageUp: -page }[event.key];
  if (!step) return;
  event.preventDefault();
  $("diff").scrollBy(0, step);
});
