// Elements are built from nodes and text, never from markup, so the corpus cannot inject any.

export const $ = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

/** Replace the children only if they differ, so that a background update takes no focus or text selection. */
export function fill(parent, children) {
  const same = children.length === parent.children.length
    && children.every((child, at) => child.isEqualNode(parent.children[at]));
  if (!same) parent.replaceChildren(...children);
}

export function setBar(bar, share) {
  bar.style.setProperty("--share", share);
  return bar;
}

export const number = (value) => value.toLocaleString("en");
export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

/** The label of one class in a list, with the end of its IRI if another there has the same label. */
export function nameAmong(classes, { iri, label }) {
  const hasNamesake = iri && classes.some((other) => other.label === label && other.iri !== iri);
  return hasNamesake ? `${label} (${iri.split("/").at(-1)})` : label;
}
