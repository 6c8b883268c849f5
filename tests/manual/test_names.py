"""What the docs name exists, and what exists is in the docs."""

import inspect
import re

import click
import pytest

import ontogap
from ontogap import limits, xmltext
from ontogap.api.place import MAX_LABEL_LENGTH, MAX_LABELS
from ontogap.api.train import LEAST_DOCUMENTS, LEAST_MENTIONS
from ontogap.cli.main import COMMANDS, main
from ontogap.ontology.reading.facts import MAX_DISJOINT_GROUP
from ontogap.outputs.report.render import LISTED_NAMES
from ontogap.suggestion.candidates import MAX_CANDIDATES
from ontogap.web import limits as server
from ontogap.web.tasks import TASKS

from .pages import PAGES, ROOT, blocks, code_spans, prose

FLAG = re.compile(r"(?<![\w-])--?[A-Za-z][\w-]*")
VARIABLE = re.compile(r"\bONTOGAP_[A-Z_]+")
DOCS = ROOT / "docs"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def options(*commands):
    found = (main.get_command(click.Context(main), name).params for name in commands)
    return [each for params in found for each in params if isinstance(each, click.Option)]


def flags(*commands):
    return {flag for option in options(*commands) for flag in option.opts} | {"--help"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def row(page, start):
    (found,) = (line for line in prose(page).splitlines() if line.startswith(f"| {start}"))
    return found


@each_page
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


@each_page
def test_flags_exist(page):
    workflows = [block.text for block in blocks(page) if block.language == "yaml"]
    steps = [" ".join(text[text.index("ontogap ") :].split()) for text in workflows]
    unrun = [line for block in blocks(page) if block.language == "text" for line in block.text.splitlines()]
    for span in (*code_spans(page), *steps, *(line for line in unrun if line.startswith("ontogap "))):
        first = span.removeprefix("ontogap ").partition(" ")[0]
        if first in COMMANDS or first.startswith("--"):
            assert set(FLAG.findall(span)) <= flags(*([first] if first in COMMANDS else COMMANDS)), span


def test_every_flag_is_documented():
    code = [text for page in PAGES for text in (*code_spans(page), *(block.text for block in blocks(page)))]
    named = set(FLAG.findall(" ".join(code)))
    assert [option.opts for option in options(*COMMANDS) if named.isdisjoint(option.opts)] == []


def test_the_environment_variables_are_those_of_the_code():
    def within(files):
        return {name for file in files for name in VARIABLE.findall(file.read_text("utf-8"))}

    product = within(file for part in ("server", "client") for file in (ROOT / part).rglob("*.py"))
    assert within([DOCS / "commands.md"]) == product
    assert within(PAGES) <= product | within((ROOT / "benchmarks").rglob("*.py"))


@pytest.mark.parametrize("name", ontogap.__all__)
def test_the_python_reference_has_each_signature(name):
    spans, exported = code_spans(DOCS / "python.md"), getattr(ontogap, name)
    assert name in {span.partition("(")[0] for span in spans}
    if inspect.isfunction(exported) or name in ("Scoring", "Authoring"):
        (span,) = (span for span in spans if span.startswith(f"{name}("))
        taken = inspect.signature(exported).parameters.keys() - {"cache", "progress"}
        assert set(re.findall(r"\w+", span)[1:]) == taken


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.__name__)
def test_the_http_reference_has_each_field(task):
    _, _, *cells, _, _ = row(DOCS / "server.md", f"`/{task.__name__}`").split("|")
    body = inspect.signature(task).parameters["body"].annotation
    assert set(re.findall(r"`(\w+)`", "".join(cells))) == body.model_fields.keys()


@pytest.mark.parametrize(
    ("subject", "figures"),
    list(
        {
            "Gzip": [limits.MAX_RATIO, limits.unpacking_limit(0) >> 20, limits.MAX_UNPACKED >> 20],
            "XML entities": [xmltext.MAX_ENTITY_LENGTH],
            "Nesting |": [limits.MAX_ELEMENT_DEPTH, limits.MAX_DEPTH],
            "A group of disjoint": [MAX_DISJOINT_GROUP],
            "Terms that": [MAX_CANDIDATES],
            "Labels for": [MAX_LABELS, MAX_LABEL_LENGTH],
            "Labelled text": [LEAST_MENTIONS, LEAST_DOCUMENTS],
            "A list in": [LISTED_NAMES],
            "A JSON request": [server.JSON_BYTES >> 20],
            "One upload": [server.UPLOAD_BYTES >> 20],
            "Uploads in memory": [server.HELD_UPLOAD_BYTES >> 30],
            "Files in a corpus": [server.FILES],
            "Ontologies, or corpora": [server.ONTOLOGIES, server.CORPORA],
            "Jobs": [server.WORKERS, server.QUEUED_JOBS],
            "Ended jobs": [server.ENDED_JOBS, server.HELD_RESULT_BYTES >> 20],
        }.items()
    ),
)
def test_a_stated_limit_is_the_codes(subject, figures):
    stated = re.findall(r"\d+(?:,\d{3})*", row(DOCS / "limits.md", subject))
    assert {f"{figure:,}" for figure in figures} <= set(stated)
