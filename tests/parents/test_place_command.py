import csv
import json

import pytest

import ontogap

GARDEN = "https://example.org/garden#"
LABELS = ["runner bean", "soil, sandy"]


@pytest.fixture
def garden(examples):
    return examples / "garden.ttl"


def test_the_table(cli, garden):
    lines = cli("place", garden, "runner bean", "[red]\x1b[2Jsandy soil").stdout.splitlines()
    assert lines[2].split()[:3] == ["runner", "bean", "bean"]
    assert lines[2].endswith("Its name is the head of the label.")
    assert any(line.startswith("[red] [2Jsandy soil") for line in lines)


def test_tsv_keeps_formulas_as_text(cli, garden, tmp_path):
    cli("place", garden, "=runner bean", "-o", tmp_path / "out.tsv")
    rows = list(csv.DictReader((tmp_path / "out.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
    assert [row["rank"] for row in rows] == list("12345")
    assert (rows[0]["label"], rows[0]["parent_iri"]) == ("'=runner bean", f"{GARDEN}Bean")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.txt", "runner bean\nsoil, sandy", "utf-8"),
        ("a.txt", "# Ideas\r\n\r\n  runner  bean \r\nsoil, sandy\r\n\r\n", "utf-8-sig"),
        ("a.txt", "Label\nrunner bean\nsoil, sandy\n", "utf-8"),
        ("a.txt", "ID\tLABEL\r\n1\trunner bean\r\n2\tsoil, sandy\r\n", "utf-16"),
        ("a.csv", 'runner bean,\r\n,\r\n"soil, sandy",\r\n', "utf-8-sig"),
        ("a.csv", 'My ideas,\nTerm,Note\nrunner bean,tall\n,\n"soil, sandy",\n', "cp1252"),
        ("a.CSV", "note;label\ntall;runner bean\n;soil, sandy\n", "utf-8"),
        ("a.tsv", "runner bean\nsoil, sandy\n", "utf-8"),
    ],
)
def test_label_files_as_people_save_them(cli, garden, tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    result = cli("place", garden, "--labels", tmp_path / name, "--format", "json")
    assert result.stdout == cli("place", garden, *LABELS, "--format", "json").stdout
    assert [placement["label"] for placement in json.loads(result.stdout)["placements"]] == LABELS


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "\n# Nothing yet\n", "a.txt holds no labels"),
        ("a.csv", "kale,green\nleek,white\n", "a.csv: no header row was found"),
        ("a.txt", "kale\n" + "long " * 300, "is longer than 1,000 characters"),
        ("a.txt", "kale\n---\n", "Label 2 ('---') has no letter or digit"),
    ],
)
def test_unusable_label_files(cli, garden, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    result = cli("place", garden, "--labels", tmp_path / name)
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Give labels"),
        (("ideas.txt",), "looks like a file"),
        (("kale", "--under", "nope"), "is not a class"),
    ],
)
def test_mistaken_arguments(cli, garden, arguments, message):
    result = cli("place", garden, *arguments)
    assert result.exit_code != 0
    assert message in result.stderr


def test_the_corpus_and_the_branch(garden, examples):
    def best(**options):
        return ontogap.place(garden, "parsnip", corpus=examples / "texts", **options).placements[0].parents[0]

    assert best().label == "root vegetable"
    assert best(under="allium").label == "allium"


def test_identifiers_are_read_as_words_and_returned_as_given(garden):
    labels = ["RunnerBean", "flea_beetle", "StripedFleaBeetle"]
    placements = ontogap.place(garden, labels, among_themselves=True).placements
    assert [placement.label for placement in placements] == labels
    assert [placement.parents[0].label for placement in placements] == ["bean", "insect pest", "flea_beetle"]


def test_a_label_that_is_taken_gets_a_warning(garden):
    result = ontogap.place(garden, ["Tomatoes", "muck"])
    assert result.warnings[0] == '"Tomatoes" already names the class "tomato" (Tomato).'
    assert result.warnings[1].startswith('"muck" already names')
    assert "tomato" not in [parent.label for parent in result.placements[0].parents]
