// The class that another ontology has for the selected suggestion, and whether to take its IRI.

import { $ } from "./dom.js";
import * as list from "./list.js";
import { edit, proposalOf } from "./proposals.js";

const radios = [...document.getElementsByName("way")];

export function drawReuse({ kind, reuse }) {
  $("reusing").hidden = !reuse || kind !== "class";
  if (!reuse) return;
  for (const name of ["label", "iri", "definition"]) $(`reuse-${name}`).textContent = reuse[name];
  $("reuse-definition").hidden = !reuse.definition;
  for (const radio of radios) radio.checked = radio.value === reuse.how;
}

export function nextWay(row) {
  if ($("reusing").hidden) return;
  choose(row, radios[(radios.findIndex((radio) => radio.checked) + 1) % radios.length].value);
}

function choose(row, how) {
  edit(row, { reuse: { ...proposalOf(row).reuse, how } });
}

$("ways").addEventListener("change", ({ target }) => choose(list.selected(), target.value));
