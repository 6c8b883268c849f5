"""What stops a write, and what is left when one fails."""

import stat
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogap.api.apply import apply, apply_to_bundle, write_candidates
from ontogap.api.export import export
from ontogap.errors import InputError, WriteError
from ontogap.ontology.bundle import Bundle
from ontogap.writing.edits import Edit, edited, unified_diff
from ontogap_client.records.suggestions import Decision

from .helpers import (
    CONTAINER,
    OBSOLETE_CRATE,
    SAMPLES,
    SYNTAXES,
    TOOL,
    TRAY,
    by_label,
    copy_sample,
    new_class,
    new_synonym,
    shed,
    three_terms,
)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ([new_class("Tool", TRAY)], "already the label of SHED:0000003"),
        ([new_class("tools", TRAY)], 'another spelling of "tool"'),
        ([new_class("Seed-trays", TRAY)], 'another spelling of "seed tray"'),
        ([new_class("holds", TRAY)], "already the label of holds"),
        ([new_class("pot", CONTAINER), new_class("pot", TOOL)], "twice, with different parents"),
        ([new_class("pot", shed(99), CONTAINER)], "parent SHED:0000099 is not a class"),
        ([new_class("pot", "vessel")], 'parent "vessel" is not a class'),
        ([new_class("pot", OBSOLETE_CRATE)], "parent SHED:0000004 is obsolete"),
        ([new_class("pot", "urn"), new_class("urn", "pot")], "would be below it"),
        ([new_synonym("pot", shed(99))], "class SHED:0000099 is not a class"),
        ([new_class(" ", TRAY)], "empty label"),
    ],
)
def test_one_bad_term_stops_the_whole_write(tmp_path, terms, message):
    path = copy_sample(tmp_path, "obo")
    with pytest.raises(WriteError, match=message):
        apply(path, [new_class("seed tray", TRAY), *terms], in_place=True)
    with pytest.raises(WriteError, match=message):
        export(path, [new_class("seed tray", TRAY), *terms])
    assert path.read_text() == (SAMPLES / path.name).read_text()


def test_a_respelling_in_the_log_gives_its_children_to_the_class_that_is_there(tmp_path):
    log = [
        Decision(phrase="tools", decision="accept"),
        Decision(phrase="hoe", decision="accept", parent="tools"),
    ]
    result = apply(copy_sample(tmp_path), log, dry_run=True)
    assert [(change.label, change.target) for change in result.changes] == [("hoe", TOOL)]
    assert result.warnings == ['"tools" was passed over: it is another spelling of "tool".']


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_an_earlier_result_is_replaced_only_if_nothing_in_it_is_lost(tmp_path, syntax):
    path, out = copy_sample(tmp_path, syntax), tmp_path / f"out.{syntax}"
    pot, urn = new_class("pot", CONTAINER), new_class("urn", CONTAINER)
    out.touch()
    write_candidates(path, three_terms(None), output=out)
    write_candidates(path, [replace(urn, decision=None)], output=out)
    for terms in ([pot], [pot], [pot, urn]):
        apply(path, terms, output=out)
    assert by_label(out).keys() - by_label(path).keys() == {"pot", "urn"}

    with pytest.raises(WriteError, match="would be lost"):
        apply(path, [pot], output=out)
    assert "urn" in by_label(out)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace('"plug tray"', '"cell tray"'),
        lambda text: text + "# mine\n",
        lambda text: text.partition("\n\n")[0],
        lambda text: "<urn:a> a <http://www.w3.org/2002/07/owl#Class> .",
        lambda text: "My notes",
    ],
    ids=["an edited candidate", "an added line", "an older version", "another ontology", "no ontology"],
)
def test_somebodys_work_is_not_replaced(tmp_path, change):
    path, out = copy_sample(tmp_path), tmp_path / "out.ttl"
    write_candidates(path, three_terms(None), output=out)
    out.write_text(theirs := change(out.read_text()))
    with pytest.raises(WriteError, match="would be lost"):
        write_candidates(path, three_terms(None), output=out)
    assert out.read_text() == theirs


def test_a_parent_that_was_not_accepted_gives_way_to_the_next(tmp_path):
    path = copy_sample(tmp_path)
    child, parent, _ = three_terms()

    result = apply(path, [child, replace(parent, decision=None)], in_place=True)

    assert by_label(path)["plug tray"].parents == (TRAY,)
    assert 'goes under "tray"' in result.warnings[0]
    assert [
        change.label
        for change in apply(path, [child, parent], dry_run=True).changes
        if change.action == "added"
    ] == ["seed tray"]


def test_a_file_that_changed_after_the_preview_is_not_written(tmp_path):
    path = copy_sample(tmp_path)
    preview = apply(path, three_terms(), dry_run=True)
    assert (
        apply(path, three_terms(), output=tmp_path / "out.ttl", fingerprint=preview.fingerprint).diff
        == preview.diff
    )

    path.write_text(path.read_text() + "# mine\n")
    with pytest.raises(WriteError, match="has changed since"):
        apply(path, three_terms(), in_place=True, fingerprint=preview.fingerprint)


def test_a_file_that_changes_during_the_write_is_not_replaced(tmp_path):
    path = copy_sample(tmp_path)
    theirs = path.read_text() + "# mine\n"

    def save_in_an_editor(stage, done, total):
        if stage == "Checking the file":
            path.write_text(theirs)

    with pytest.raises(WriteError, match="has changed since"):
        apply(path, three_terms(), in_place=True, progress=save_in_an_editor)
    assert path.read_text() == theirs


def test_the_input_changes_only_in_place(tmp_path):
    path = copy_sample(tmp_path)
    with pytest.raises(InputError, match="--in-place"):
        apply(path, three_terms())
    with pytest.raises(WriteError, match="--in-place"):
        apply(path, three_terms(), output=tmp_path / "." / path.name)


def test_imports_are_used_but_never_edited(tmp_path):
    (tmp_path / "imports").mkdir()
    imported = copy_sample(tmp_path / "imports")
    (tmp_path / "catalog-v001.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">'
        '<uri name="https://example.invalid/soil.owl" uri="imports/shed.ttl"/></catalog>'
    )
    path = tmp_path / "garden.obo"
    path.write_text(
        "format-version: 1.2\nimport: https://example.invalid/soil.owl\n\n[Term]\nid: G:001\nname: bed\n"
    )

    elsewhere = apply(path, three_terms(), output=tmp_path / "imports" / "out.ttl")
    with pytest.raises(WriteError, match="is imported by"):
        apply(path, three_terms(), output=imported)
    apply(path, three_terms(), in_place=True)

    assert "imports will not be found" in elsewhere.warnings[0]
    assert "is OBO, like its source" in elsewhere.warnings[1]
    assert imported.read_text() == (SAMPLES / "shed.ttl").read_text()
    assert by_label(path)["seed tray"].iri.endswith("/G_003")
    assert by_label(path)["tool"].names[1].text == "implement"


def test_the_mode_is_kept_and_a_link_is_followed(tmp_path):
    path, link, copy = copy_sample(tmp_path), tmp_path / "link.ttl", tmp_path / "copy.ttl"
    path.chmod(0o640)
    link.symlink_to(path)

    apply(link, three_terms(), in_place=True)
    apply(path, [], output=copy)

    assert link.is_symlink() and "seed tray" in path.read_text()
    assert {stat.S_IMODE(each.stat().st_mode) for each in (path, copy)} == {0o640}


@pytest.mark.parametrize("handler", ["SIG_IGN", "SIG_DFL"], ids=["disk full", "killed"])
def test_a_write_that_is_cut_short_leaves_the_original_whole(tmp_path, handler):
    """A limit on file size fails the write half way, or kills the process at that point."""
    path = copy_sample(tmp_path)
    (saved := tmp_path / "saved.tsv").write_text("decision\tlabel\tparent\naccept\tseed tray\ttray\n")
    program = (
        "import resource, signal; from ontogap.cli.main import main;"
        f"signal.signal(signal.SIGXFSZ, signal.{handler}); resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)); main()"
    )
    command = [sys.executable, "-B", "-c", program, "apply", path, saved, "--in-place", "--no-cache"]

    result = subprocess.run(command, capture_output=True, text=True)

    assert path.read_text() == (SAMPLES / path.name).read_text()
    if handler == "SIG_IGN":
        assert result.returncode == 1 and "was not written" in result.stderr
        assert sorted(tmp_path.iterdir()) == [saved, path]
    else:
        assert result.returncode < 0
        assert [draft.stat().st_size for draft in tmp_path.glob(".*.tmp")] == [300]


def test_content_is_changed_as_a_file_is(tmp_path):
    path = copy_sample(tmp_path)
    data, _ = apply_to_bundle(Bundle(path.name, {path.name: path.read_bytes()}), three_terms())
    apply(path, three_terms(), in_place=True)
    assert data == path.read_bytes()


@given(st.data(), st.text("ab\n\n", max_size=120))
def test_the_diff_turns_the_old_text_into_the_new(data, text):
    places = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=6)))
    edits = [
        Edit(*span, data.draw(st.text("ax\n", max_size=5)))
        for span in zip(places[::2], places[1::2], strict=False)
    ]
    old, new, used = text.splitlines(keepends=True), [], 0

    diff = unified_diff(text, edits, "name").replace("\n\\ No newline at end of file\n", "\0\n")
    for row in diff.splitlines(keepends=True)[2:]:
        line = row[1:].replace("\0\n", "")
        if row.startswith("@@"):
            start = max(int(row.split()[1][1:].split(",")[0]) - 1, 0)
            assert start >= used
            new, used = new + old[used:start], start
            continue
        if row[0] != "+":
            assert old[used] == line
            used += 1
        if row[0] != "-":
            new.append(line)

    assert "".join(new + old[used:]) == edited(text, edits)
