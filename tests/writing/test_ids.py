"""Numeric IDs, and the ranges that they come from."""

import pytest

from ontogap.api.apply import apply
from ontogap.errors import WriteError
from ontogap_client.records.changes import Authoring

from .helpers import (
    TRAY,
    copy_sample,
    new_class,
    shed,
)

HEADER = """\
# The shed's ranges
Prefix: idprefix: <http://purl.obolibrary.org/obo/IAO_0000599>
Prefix: iddigits:=<http://purl.obolibrary.org/obo/IAO_0000596>
Prefix: owner: <http://purl.obolibrary.org/obo/IAO_0000597>
Ontology: <http://purl.obolibrary.org/obo/shed/shed-idranges.owl>
Annotations: idprefix: "http://purl.obolibrary.org/obo/SHED_", iddigits: 7
Datatype: xsd:integer
"""
TWO_EDITORS = {"editor-a": "> 100, <= 200", "editor-b": ">= 300, < 400"}


def write_ranges(folder, ranges):
    frames = (
        f'Datatype: idrange:{number}\n  Annotations: owner: "{owner}"\n'
        f"  EquivalentTo: xsd:integer[{bounds}]\n"
        for number, (owner, bounds) in enumerate(ranges.items())
    )
    (folder / "shed-idranges.owl").write_text(HEADER + "".join(frames))


def minted(path, count=1, **authoring):
    terms = [new_class(f"tray {letter}", TRAY) for letter in "abcde"[:count]]
    result = apply(path, terms, dry_run=True, authoring=Authoring(**authoring))
    return [int(change.iri[-7:]) for change in result.changes], result.warnings


def test_each_editor_draws_on_their_own_range(tmp_path):
    path = copy_sample(tmp_path, "obo")
    write_ranges(tmp_path, TWO_EDITORS)
    assert minted(path, 2, editor="editor-a") == ([101, 102], [])
    assert minted(path, editor="Editor-B") == ([300], [])


def test_without_an_editor_nobodys_range_is_used(tmp_path):
    write_ranges(tmp_path, TWO_EDITORS)
    numbers, (warning,) = minted(copy_sample(tmp_path))
    assert numbers == [400]
    assert "--editor" in warning


@pytest.mark.parametrize("first_id", ["150", "SHED:0000150", shed(150)])
def test_an_editor_can_set_the_first_id(tmp_path, first_id):
    write_ranges(tmp_path, TWO_EDITORS)
    assert minted(copy_sample(tmp_path), 2, editor="editor-a", first_id=first_id)[0] == [150, 151]


def test_live_merged_obsolete_imported_and_mentioned_ids_are_never_reused(tmp_path):
    more = (
        "[Term]\nid: SHED:0000100\nname: pot\nalt_id: SHED:0000101\n\n"
        "[Term]\nid: SHED:0000102\nname: obsolete pan\nis_obsolete: true\n\n[Typedef]"
    )
    path = copy_sample(tmp_path, "obo", lambda text: text.replace("[Typedef]", more))
    write_ranges(tmp_path, {"editor-a": ">= 100, <= 200"})
    assert minted(path)[0] == [103]

    (tmp_path / "pots.obo").write_text("format-version: 1.2\n\n[Term]\nid: SHED:0000103\nname: urn\n")
    text = path.read_text().replace("ontology:", "import: pots.obo\nontology:")
    path.write_text(text.replace("name: pot\n", "name: pot\nxref: SHED:0000104\n"))
    assert minted(path)[0] == [105]


def test_a_module_avoids_the_ids_of_its_siblings(tmp_path):
    (edits := tmp_path / "edits").mkdir()
    write_ranges(tmp_path, {"editor-a": "> 100, <= 200"})
    (edits / "pots.omn").write_text("Class: SHED_0000101\n")
    assert minted(copy_sample(edits, "omn"))[0] == [102]


def test_holes_are_filled_last(tmp_path):
    path = copy_sample(tmp_path, edit=lambda text: text.replace("0000003", "0000006"))
    write_ranges(tmp_path, {"editor-a": ">= 0, <= 7"})
    assert minted(path, 3)[0] == [7, 3, 5]


def test_overlapping_ranges_are_named(tmp_path):
    write_ranges(tmp_path, {"editor-a": "> 100, <= 200", "editor-b": ">= 150, <= 300"})
    numbers, (warning,) = minted(copy_sample(tmp_path), editor="editor-a")
    assert numbers == [101]
    assert '"editor-a" (101 to 200) and "editor-b" (150 to 300) overlap' in warning


@pytest.mark.parametrize(
    ("ranges", "authoring", "message"),
    [
        (TWO_EDITORS, {"editor": "editor-c"}, 'choose from: "editor-a", "editor-b"'),
        (TWO_EDITORS, {"editor": "editor-a", "first_id": "300"}, "is not in the range"),
        (TWO_EDITORS, {"first_id": "3"}, "is taken"),
        (TWO_EDITORS, {"first_id": "GO:0000150"}, "is not like"),
        ({"editor-a": ">= 1, <= 4"}, {}, "No ID is left"),
        ({"editor-a": "> ten, <= 20"}, {}, "cannot be read as ID ranges"),
    ],
)
def test_what_stops_the_write(tmp_path, ranges, authoring, message):
    write_ranges(tmp_path, ranges)
    with pytest.raises(WriteError, match=message):
        minted(copy_sample(tmp_path), **authoring)
