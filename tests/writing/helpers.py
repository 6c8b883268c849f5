"""The same four classes in each editable syntax, and short ways to suggest more."""

import difflib
from pathlib import Path

from hypothesis import strategies as st

from ontogap.ontology.loading import load_ontology
from ontogap.run import Run
from ontogap_client.records.suggestions import Neighbour, Parent, Suggestion

SAMPLES = Path(__file__).parent / "samples"
SYNTAXES = ("ttl", "nt", "rdf", "owx", "ofn", "omn", "obo")


def shed(number):
    return f"http://purl.obolibrary.org/obo/SHED_{number:07}"


CONTAINER, TRAY, TOOL, OBSOLETE_CRATE = map(shed, (1, 2, 3, 4))


def copy_sample(folder, syntax="ttl", edit=lambda text: text):
    path = folder / f"shed.{syntax}"
    path.write_bytes(edit((SAMPLES / path.name).read_text()).encode())
    return path


def new_class(label, *parents, decision="accept", **fields):
    """A parent is an IRI, or the label of another suggestion."""
    ranked = [
        Parent(iri=parent if "/" in parent else None, label=parent, confidence=0.5, reason="")
        for parent in parents
    ]
    fields = {"phrase": label, "confidence": 0.8} | fields
    return Suggestion(kind="class", label=label, decision=decision, parents=ranked, **fields)


def new_synonym(label, iri, decision="accept", **fields):
    owner = Neighbour(iri=iri, label="", similarity=0.9)
    return Suggestion(
        kind="synonym",
        label=label,
        phrase=label,
        confidence=0.7,
        decision=decision,
        synonym_of=owner,
        **fields,
    )


def three_terms(decision="accept"):
    """A class before its parent, that parent, and a synonym."""
    return [
        new_class("plug tray", "seed tray", TRAY, decision=decision),
        new_class("seed tray", TRAY, decision=decision, abbreviations=["ST"]),
        new_synonym("implement", TOOL, decision, scope="related"),
    ]


def load(path):
    return load_ontology(path, Run.start(cache=False))


def by_label(path):
    return {found.label: found for found in load(path).classes.values()}


def added_lines(before, after):
    """The new lines. Any other difference fails the test."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    remaining = iter(new)
    assert all(line in remaining for line in old)
    steps = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [line for step, _, _, start, end in steps if step != "equal" for line in new[start:end]]


EVERY_TRAP = """=a "b" 'c' <d> & !e {f=g} \\n \\\\ ]]> --> # ) | ; ,\n[Term]\t🌱 é \\"""
HOSTILE_TEXT = (
    st.lists(
        st.sampled_from([*EVERY_TRAP.split(" "), *"\"'\\\n\u2028\x85 +-@", '"""', "&amp;", "%41"]), min_size=1
    )
    .map("".join)
    .map(str.strip)
    .filter(bool)
)
