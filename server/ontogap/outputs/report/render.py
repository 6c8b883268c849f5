"""A coverage report as HTML, with its plots inline and no script."""

from collections import Counter
from functools import partial
from pathlib import PurePath

from ontogap.outputs.report import branch_map, plots
from ontogap.outputs.style import shared_style, templates_of
from ontogap_client.records.coverage import CoverageReport, Figure

LISTED_ROWS = 12
LISTED_NAMES = 300


def render_report(result: CoverageReport) -> str:
    templates = templates_of("ontogap.outputs.report")
    figure: Figure = "score" if result.ontologies[0].fit is None else "fit"
    sources = [ontology.source for ontology in result.ontologies]
    sources += [result.change.previous.source] if result.change else []
    names = short_names(sources) | short_names([corpus.corpus for corpus in result.corpora])
    templates.filters |= {
        "name": lambda source: names.get(source, source),
        "document": partial(_short_document, names=names),
        "count": "{:,}".format,
        "percent": "{:.1%}".format,
        "decimal": lambda value: _minus(f"{value:z.3f}"),
        "signed": lambda value: _minus(f"{value:+z.3f}"),
        "points": lambda share: _minus(f"{100 * share:+z.1f}"),
        "probability": lambda p: "< 0.001" if p < 0.001 else f"{p:.3f}",
    }
    return templates.get_template("report.html").render(
        report=result,
        figure=figure,
        shared_style=shared_style(),
        plots=plots,
        branch_map=branch_map,
        listed_rows=LISTED_ROWS,
        listed_names=LISTED_NAMES,
    )


def short_names(paths: list[str]) -> dict[str, str]:
    """Each path's last part, where that tells it from the others."""
    names = {path: PurePath(path).name or path for path in paths}
    uses = Counter(names.values())
    return {path: name if uses[name] == 1 else path for path, name in names.items()}


def _short_document(document: str, names: dict[str, str]) -> str:
    """Among several corpora, a document's name begins with its corpus's."""
    corpus, separator, rest = document.partition(": ")
    return names.get(corpus, corpus) + separator + rest


def _minus(number: str) -> str:
    return number.replace("-", "−")
