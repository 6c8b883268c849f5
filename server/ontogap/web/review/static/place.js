// Where the selected suggestion would go: the hierarchy around it, and the choice of its parent or class.

import { standing, unsaved } from "./decisions.js";
import { $, element, fill, nameAmong, number, percent } from "./dom.js";
import * as list from "./list.js";
import { canBeParent, climb, edit, proposalOf, targetOf } from "./proposals.js";
import { familyOf } from "./ranking.js";

const CHOICES = 5;
const ANCESTORS = 4;

let choices = [];
let latestTree = null;

const isSame = (a, b) => Boolean(a && b) && (a.iri ?? a.label) === (b.iri ?? b.label);

export function drawPlace(row, proposal, evidence) {
  const isClass = proposal.kind === "class";
  const target = targetOf(proposal);
  for (const radio of document.getElementsByName("kind")) radio.checked = radio.value === proposal.kind;
  $("targets-title").textContent = isClass ? "Parent" : "Synonym of";
  $("scope").hidden = isClass;
  $("scope").value = proposal.scope;
  const abbreviations = proposal.abbreviations.length ? proposal.abbreviations : row.abbreviations;
  $("abbreviating").hidden = !isClass || !abbreviations.length;
  $("abbreviate").checked = proposal.abbreviations.length > 0;
  $("abbreviations").textContent = `With the abbreviation ${abbreviations.join(" and ")}`;

  const parents = evidence.parents.filter((parent) => canBeParent(parent, row));
  const offered = isClass && parents.length ? parents : [evidence.synonym_of, ...evidence.nearest].filter(Boolean);
  choices = offered.filter((one, at) => offered.findIndex((other) => isSame(one, other)) === at).slice(0, CHOICES);
  if (target && !choices.some((choice) => isSame(choice, target))) choices.push(target);
  fill($("targets"), choices.map(option));
  $("targets").querySelectorAll("input").forEach((radio, at) => (radio.checked = isSame(choices[at], target)));
  drawTree(row, proposal);
}

export function choose(target) {
  const row = list.selected();
  const field = proposalOf(row).kind === "class" ? "parent" : "synonym_of";
  if (target) edit(row, { [field]: { iri: target.iri, label: target.label } });
}

export const chooseNumber = (digit) => choose(choices[digit - 1]);

export function switchKind() {
  const row = list.selected();
  edit(row, { kind: proposalOf(row).kind === "class" ? "synonym" : "class" });
}

function option(choice, at) {
  const figure = choice.confidence === undefined ? choice.similarity?.toFixed(2) : percent(choice.confidence);
  return element(
    "label",
    {},
    element("input", { type: "radio", name: "target", value: at }),
    element("kbd", { "aria-hidden": true }, String(at + 1)),
    element("span", { class: "name", title: choice.iri ?? "Accepted, not yet saved" }, nameAmong(choices, choice)),
    element("span", { class: "count" }, figure),
    choice.reason && element("span", { class: "where" }, choice.reason),
  );
}

async function drawTree(row, proposal) {
  const mine = (latestTree = {});
  const target = targetOf(proposal);
  const { labels, top } = climb(target);
  const family = top?.iri ? await familyOf(top.iri).catch(() => null) : null;
  if (mine !== latestTree) return;

  const lineage = [...(family?.lineage ?? []), ...labels.toReversed()];
  const skipped = lineage.length - ANCESTORS;
  if (skipped > 1) lineage.splice(1, skipped, `… ${skipped} more`);
  const nodes = lineage.map((label, depth) => node(depth, depth === lineage.length - 1 ? "target" : "", label));
  if (top && !family) nodes.unshift(node(0, "lost", `“${top.label}” is neither in the ontology nor accepted`));
  if (family && !labels.length) {
    nodes.at(-1).append(element("code", {}, family.id));
    if (family.definition) nodes.at(-1).append(element("p", { title: family.definition }, family.definition));
  }

  const depth = lineage.length;
  const tag = proposal.kind === "class" ? "new class" : `${proposal.scope} synonym`;
  nodes.push(node(depth, "new", element("strong", {}, proposal.label), element("span", { class: "tag" }, tag)));
  if (proposal.kind === "class") {
    const own = standing(row.key)?.saved ? proposal.label : null;
    const existing = family && !labels.length ? family : { children: [], more_children: 0 };
    const fellows = [...unsaved().classes].filter(([, { key, parent }]) => key !== row.key && isSame(parent, target));
    const siblings = [...fellows.map(([label]) => label), ...existing.children.filter((label) => label !== own)];
    const more = existing.more_children ? ` and ${number(existing.more_children)} more` : "";
    if (siblings.length) nodes.push(node(depth, "siblings", siblings.join(", ") + more));
  }
  fill($("tree"), nodes);
}

function node(depth, kind, ...content) {
  const made = element("li", { class: `${kind} ${depth ? "child" : ""}`, "aria-level": depth + 1 }, ...content);
  made.style.setProperty("--depth", depth);
  return made;
}

$("kinds").addEventListener("change", ({ target }) => edit(list.selected(), { kind: target.value }));
$("scope").addEventListener("change", ({ target }) => edit(list.selected(), { scope: target.value }));
$("abbreviate").addEventListener("change", ({ target }) => {
  edit(list.selected(), { abbreviations: target.checked ? list.selected().abbreviations : [] });
});
$("targets").addEventListener("change", ({ target }) => choose(choices[target.value]));
