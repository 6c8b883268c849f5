"""Gilda and FastHPOCR.

The job has the `peer`, `classes` (IRI, label, exact synonyms), `texts` and a `folder` that outlasts the run.
The result has the `seconds` that annotation took once the index was ready, and the `mentions`.
"""

import json
import sys
import time
from pathlib import Path


def gilda(classes, folder):
    from gilda import Grounder, Term
    from gilda.ner import annotate
    from gilda.process import normalize

    terms = [
        Term(normalize(name), name, "X", iri, label, "name" if name == label else "synonym", "x")
        for iri, label, synonyms in classes
        for name in (label, *synonyms)
    ]
    grounder = Grounder(terms)
    # Without context_text, it would download models for disambiguation.
    return lambda text: [
        (found.start, found.end, found.matches[0].term.id)
        for found in annotate(text, grounder=grounder, context_text="")
    ]


def fasthpocr(classes, folder):
    from FastHPOCR.HPOAnnotator import HPOAnnotator
    from FastHPOCR.IndexMONDO import IndexMONDO

    # It indexes only the ontologies that it knows, so the classes pass for Mondo's.
    iris = {f"MONDO:{number:07}": iri for number, (iri, _, _) in enumerate(classes, 1)}
    index, source = folder / "mondo.index", folder / "renamed.obo"
    if not index.exists():
        lines = ["format-version: 1.2"]
        for curie, (_, label, synonyms) in zip(iris, classes, strict=True):
            lines += ["", "[Term]", f"id: {curie}", f"name: {label}"]
            lines += [f"synonym: {json.dumps(name, ensure_ascii=False)} EXACT []" for name in synonyms]
        source.write_text("\n".join(lines) + "\n", encoding="utf-8")
        IndexMONDO(str(source), str(folder)).index()
    annotator = HPOAnnotator(str(index))

    def annotate(text):
        mentions, at = [], 0
        for line in text.splitlines(keepends=True):  # It loses its offsets in a long text.
            for found in annotator.annotate(line, longestMatch=True):
                mentions.append(
                    (at + found.getStartOffset(), at + found.getEndOffset(), iris[found.getHPOUri()])
                )
            at += len(line)
        return mentions

    return annotate


if __name__ == "__main__":
    job_file, result_file = sys.argv[1:]
    job = json.loads(Path(job_file).read_text(encoding="utf-8"))
    annotate = {"gilda": gilda, "fasthpocr": fasthpocr}[job["peer"]](job["classes"], Path(job["folder"]))
    started = time.perf_counter()
    mentions = [annotate(text) for text in job["texts"]]
    result = {"seconds": time.perf_counter() - started, "mentions": mentions}
    Path(result_file).write_text(json.dumps(result), encoding="utf-8")
