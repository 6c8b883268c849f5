"""A tree of an ontology's forms, word by word. It grows only where a text leads: most is never built."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from ontogap.matching.word_rows import Numbers, WordRows


class _Paths(NamedTuple):
    steps: memoryview
    """The numbers of each path's words, and then the complement of its form's row."""
    words: list[str]
    forms: WordRows


class Node(dict[str, "Node | None"]):
    """`node[word]` is the node that it leads to, or None."""

    __slots__ = ("_below", "_paths", "form")

    def __init__(self, paths: _Paths, places: Iterable[int]) -> None:
        steps, words, end = paths.steps, paths.words, None
        below: defaultdict[str, array[int]] = defaultdict(_PLACES)
        for place in places:
            if (step := steps[place]) < 0:
                end = ~step
            else:
                below[words[step]].append(place + 1)
        self._paths, self._below = paths, below
        self.form = "" if end is None else paths.forms.text(end)
        """Empty if the words so far only begin a form."""

    def __missing__(self, word: str) -> "Node | None":
        return self.setdefault(word, Node(self._paths, self._below[word])) if word in self._below else None

    def after(self, words: Iterable[str]) -> "Node | None":
        node: Node | None = self
        for word in words:
            if node is None:
                break
            node = node[word]
        return node

    def form_after(self, words: Iterable[str]) -> str:
        node = self.after(words)
        return "" if node is None else node.form


_PLACES = partial(array, "i")


def trie(paths: WordRows, forms: WordRows, form_rows: Numbers) -> Node:
    """Each path leads to one of the forms. Of equal paths, the last counts."""
    steps = np.insert(paths.numbers, paths.starts[1:], ~form_rows)
    return Node(_Paths(steps.data, paths.words, forms), (paths.starts[:-1] + np.arange(len(paths))).data)
