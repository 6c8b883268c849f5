// The selected suggestion: its evidence, and the fields that the author can edit.

import { standing, statusOf } from "./decisions.js";
import { $, counted, element, fill, nameAmong, percent, setBar } from "./dom.js";
import { complain, on } from "./events.js";
import * as list from "./list.js";
import { drawPlace } from "./place.js";
import { edit, proposalOf } from "./proposals.js";
import { evidenceOf, ranking } from "./ranking.js";
import { drawReuse } from "./reuse.js";

const NO_EVIDENCE = { examples: [], nearest: [], parents: [], variants: [], abbreviations: [], count: 0 };
const VERDICTS = { undecided: "", accept: "Accepted", reject: "Rejected" };
const EMPTY = {
  undecided: "Nothing is left to review.",
  accept: "Nothing is accepted yet. Select a suggestion and press A.",
  reject: "Nothing is rejected.",
};
const FIELDS = { label: $("label"), definition: $("definition"), definition_source: $("definition-source") };

let key = null;
let evidence = NO_EVIDENCE;
let loading = Promise.resolve();

/** Resolves when the selected row's evidence is on the page. */
export const loaded = () => loading;

function draw() {
  if (!ranking) return;
  const row = list.selected();
  $("detail").hidden = !row;
  $("nothing").hidden = Boolean(row);
  $("nothing").textContent = list.isFiltered() ? "No suggestion matches." : EMPTY[list.chosenStatus()];
  if (!row) return;
  const isNew = row.key !== key;
  if (isNew) load(row);

  const proposal = proposalOf(row);
  for (const [name, field] of Object.entries(FIELDS)) {
    if (isNew || field !== document.activeElement) field.value = proposal[name];
  }
  $("defining").hidden = proposal.kind !== "class";
  $("definition-source").hidden = !$("definition").value;
  drawVerdict(row);
  drawReuse(proposal);
  if ($("detail").ariaBusy === "true") return; // The last evidence stays for that moment, or the panel would flicker.
  drawFacts();
  drawExamples();
  drawNearest();
  drawPlace(row, proposal, evidence);
}

// The evidence is fetched once for each selection, so a new ranking changes nothing that is being read.
function load(row) {
  key = row.key;
  $("detail").ariaBusy = "true";
  $("detail").scrollTop = 0;
  loading = evidenceOf(row.key).catch(complain).then((found) => {
    if (key !== row.key) return;
    evidence = found ?? NO_EVIDENCE;
    $("detail").ariaBusy = "false";
    draw();
    for (const next of list.upcoming()) evidenceOf(next.key).catch(() => {});
  });
}

function drawVerdict(row) {
  const status = statusOf(row.key);
  const saved = Boolean(standing(row.key)?.saved);
  $("detail").disabled = saved;
  $("verdict").className = status;
  $("verdict").textContent = saved ? "Saved in the ontology" : VERDICTS[status];
  $("accept").hidden = status === "accept";
  $("reject").hidden = status === "reject" || saved;
  $("reopen").hidden = status === "undecided" || saved;
}

function drawFacts() {
  const { phrase, count, documents, confidence, variants, abbreviations } = evidence;
  const spellings = [...abbreviations, ...variants].filter((text) => text !== `${phrase}s`).slice(0, 4);
  const facts = [
    count && `${counted(count, "mention")} in ${counted(documents, "document")}`,
    count && `confidence ${percent(confidence)}`,
    spellings.length && `also written ${spellings.map((text) => `“${text}”`).join(", ")}`,
  ];
  $("facts").textContent = facts.filter(Boolean).join(" · ");
}

function drawExamples() {
  const defining = evidence.defining_sentence;
  const others = evidence.examples.filter(
    (example) => example.document !== defining?.document || example.sentence_start !== defining.sentence_start,
  );
  const quotes = [...(defining ? [quote(defining, "may define it")] : []), ...others.map((example) => quote(example))];
  const none = element("p", { class: "muted" }, "This was decided earlier, and is no longer among the suggestions.");
  fill($("examples"), quotes.length ? quotes : [none]);
}

function quote(example, note) {
  const letters = [...example.sentence]; // Offsets count code points, and JavaScript's strings do not.
  const [start, end] = [example.start - example.sentence_start, example.end - example.sentence_start];
  const part = (from, to) => letters.slice(from, to).join("");
  return element(
    "figure",
    {},
    element("blockquote", {}, part(0, start), element("mark", {}, part(start, end)), part(end)),
    element("figcaption", {}, example.document, note && element("span", { class: "tag" }, note)),
  );
}

function drawNearest() {
  const use = (text, description, changes) =>
    element("button", { class: "quiet", "aria-label": description, onclick: () => change(changes) }, text);
  fill($("nearest"), evidence.nearest.map(({ iri, label, similarity }) => element(
    "li",
    {},
    element("span", { class: "name", title: iri }, nameAmong(evidence.nearest, { iri, label })),
    use("Parent", `Make ${label} its parent`, { kind: "class", parent: { iri, label } }),
    use("Synonym", `Make it a synonym of ${label}`, { kind: "synonym", synonym_of: { iri, label } }),
    setBar(element("span", { class: "bar" }), similarity),
    element("span", { class: "count", title: "Similarity" }, similarity.toFixed(2)),
  )));
  $("nearest").parentElement.hidden = !evidence.nearest.length;
}

function change(changes) {
  edit(list.selected(), changes);
  list.focus();
}

for (const [name, field] of Object.entries(FIELDS)) {
  const current = () => proposalOf(list.selected())[name];
  field.addEventListener("blur", () => {
    const text = field.value.trim();
    if (text !== current() && (text || name !== "label")) edit(list.selected(), { [name]: text });
    else field.value = current();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.value = current();
  });
}
$("definition").addEventListener("input", () => ($("definition-source").hidden = !$("definition").value));
on("change", draw);
