"""A rectangle cut into near-squares of given areas (Bruls, Huizing and van Wijk's squarified layout)."""

from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def flipped(self) -> "Box":
        return Box(self.y, self.x, self.height, self.width)


def squarify(weights: Sequence[float], box: Box) -> list[Box]:
    """A box for each positive weight, in their order. The shapes are best when the largest comes first."""
    boxes: list[Box] = []
    while weights:
        is_tall = box.height > box.width
        column, box = _cut_column(weights, box.flipped() if is_tall else box)
        if is_tall:
            column, box = [piece.flipped() for piece in column], box.flipped()
        boxes += column
        weights = weights[len(column) :]
    return boxes


def _cut_column(weights: Sequence[float], box: Box) -> tuple[list[Box], Box]:
    """The first few weights stacked at the left, for as long as one more makes them squarer, and the rest."""
    total = sum(weights)

    def stack(count: int) -> list[Box]:
        weight = sum(weights[:count])
        pieces, y = [], box.y
        for part in weights[:count]:
            pieces.append(Box(box.x, y, box.width * weight / total, box.height * part / weight))
            y += pieces[-1].height
        return pieces

    column = stack(1)
    while len(column) < len(weights) and _worst(longer := stack(len(column) + 1)) <= _worst(column):
        column = longer
    width = column[0].width
    return column, Box(box.x + width, box.y, box.width - width, box.height)


def _worst(boxes: Sequence[Box]) -> float:
    return max(max(box.width / box.height, box.height / box.width) for box in boxes)
