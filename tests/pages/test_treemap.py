from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontogap.outputs.report import branch_map
from ontogap.outputs.report.treemap import Box, squarify
from ontogap_client.records.coverage import Branch

SIDES = st.floats(1, 1000)


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
    return max(0, across) * max(0, down)


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=30), SIDES, SIDES)
def test_boxes_fill_the_whole_in_proportion_without_overlap(weights, width, height):
    whole = Box(5, 7, width, height)
    boxes = squarify(weights, whole)
    areas = [width * height * weight / sum(weights) for weight in weights]
    assert [overlap(box, whole) for box in boxes] == pytest.approx(areas, rel=1e-4, abs=1e-6)
    assert all(overlap(a, b) < 1e-6 for a, b in combinations(boxes, 2))


def test_equal_weights_make_squares():
    assert {(box.width, box.height) for box in squarify([1] * 4, Box(0, 0, 2, 2))} == {(1, 1)}


def branch(label, parent=None, mentions=10):
    return Branch(
        iri=label,
        label=label,
        parent=parent,
        classes=1,
        mentioned_classes=1,
        covered_mentions=0,
        uncovered_mentions=mentions,
        covered=0.0 if mentions else None,
        uncovered=[],
    )


def test_a_root_over_everything_is_split_into_its_children():
    branches = [
        branch("thing", mentions=0),
        branch("crop", "thing"),
        branch("legume", "crop"),
        branch("tool", "thing", mentions=15),
        branch("never discussed", "thing", mentions=0),
    ]
    groups = branch_map.lay_out(branches)
    assert [(group.title, [tile.branch.label for tile in group.tiles]) for group in groups] == [
        ("crop", ["crop", "legume"]),
        ("", ["tool"]),
    ]


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 5000), st.text(max_size=40)), max_size=20))
def test_every_discussed_branch_gets_one_tile(entries):
    names = [f"{at} {text}" for at, (_, _, text) in enumerate(entries)]
    branches = [
        branch(names[at], names[above] if above < at else None, mentions)
        for at, (above, mentions, _) in enumerate(entries)
    ]
    tiles = [tile.branch.label for group in branch_map.lay_out(branches) for tile in group.tiles]
    assert sorted(tiles) == sorted(b.label for b in branches if b.uncovered_mentions)
