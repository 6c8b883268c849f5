"""The branch map: a tile for each branch, as large as the corpus's talk about it, grouped by ancestor."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ontogap.outputs.report.treemap import Box, squarify
from ontogap_client.records.coverage import Branch

WIDTH, HEIGHT = 1000, 440
PADDING = 8
LINE_HEIGHT = 16
_LETTER_WIDTH = 7.1
_PHRASES = 3
_GUTTER = 3
_TITLE_HEIGHT = 20
_LARGEST_GROUP = 0.7
"""A group with more of the map than this, such as everything under one root, is split into its children."""


class Line(NamedTuple):
    role: str
    text: str


class Tile(NamedTuple):
    branch: Branch
    box: Box
    lines: list[Line]


class Group(NamedTuple):
    title: str
    """Empty where there is one tile, or no room."""
    box: Box
    tiles: list[Tile]


def lay_out(branches: Sequence[Branch]) -> list[Group]:
    families = [(head, members) for head, members in _families(branches) if _mentions(members)]
    families.sort(key=lambda family: -_mentions(family[1]))
    whole = Box(-_GUTTER, -_GUTTER, WIDTH + 2 * _GUTTER, HEIGHT + 2 * _GUTTER)
    boxes = squarify([_mentions(members) for _, members in families], whole)
    return [_group(head, members, box) for (head, members), box in zip(families, boxes, strict=True)]


def _families(branches: Sequence[Branch]) -> list[tuple[Branch, list[Branch]]]:
    """Each group's head, with its members."""
    known = {branch.iri for branch in branches}
    children: defaultdict[str, list[Branch]] = defaultdict(list)
    heads: list[Branch] = []
    for branch in branches:
        (children[branch.parent] if branch.parent and branch.parent in known else heads).append(branch)
    families, largest = [], _LARGEST_GROUP * _mentions(branches)
    for head in heads:
        members = [head]
        for member in members:
            members += children[member.iri or ""]
        if _mentions(members) > largest:
            heads += children[head.iri or ""]
            members = [head]
        families.append((head, members))
    return families


def _group(head: Branch, members: list[Branch], box: Box) -> Group:
    members = sorted((member for member in members if _mentions([member])), key=lambda b: -_mentions([b]))
    box = _inset(box, _GUTTER)
    has_title = members != [head] and box.height > 3 * _TITLE_HEIGHT
    top = _TITLE_HEIGHT if has_title else 0
    boxes = squarify([_mentions([m]) for m in members], Box(box.x, box.y + top, box.width, box.height - top))
    tiles = [Tile(branch, _rounded(b), _lines(branch, b)) for branch, b in zip(members, boxes, strict=True)]
    return Group("".join(_wrap(head.label, box.width, 1)) if has_title else "", _rounded(box), tiles)


def _lines(branch: Branch, box: Box) -> list[Line]:
    """As much as fits: the label, then the share of gaps, then the gaps themselves."""
    room, width = int((box.height - PADDING) // LINE_HEIGHT), box.width - 1.5 * PADDING
    lines = [Line("label", text) for text in _wrap(branch.label, width, min(room, 3))]
    if not lines:
        return []
    share = f"{branch.uncovered_mentions / _mentions([branch]):.0%}"
    shares = [Line("share", text) for text in (f"{share} gaps", share) if len(text) * _LETTER_WIDTH <= width]
    phrases = [
        Line("phrase", gap.phrase) for gap in branch.uncovered if len(gap.phrase) * _LETTER_WIDTH <= width
    ]
    return [*lines, *shares[:1], *phrases[:_PHRASES]][:room]


def _wrap(text: str, width: float, most_lines: int) -> list[str]:
    letters = int(width / _LETTER_WIDTH)
    if letters < 4 or most_lines < 1:
        return []
    lines = textwrap.wrap(text, letters, break_long_words=False)
    lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
    return [line if len(line) <= letters else f"{line[: letters - 1].rstrip()}…" for line in lines if line]


def _mentions(branches: Sequence[Branch]) -> int:
    return sum(branch.covered_mentions + branch.uncovered_mentions for branch in branches)


def _inset(box: Box, most: float) -> Box:
    by = min(most, box.width / 4, box.height / 4)
    return Box(box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by)


def _rounded(box: Box) -> Box:
    return Box(*(round(value, 1) for value in box))
