"""The prose in a tree of elements, as paragraphs with a blank line between them."""

import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = "etree._Element"

_SPACE = re.compile(r"[ \t\r\n\f]+")


def tag_of(element: Element) -> str:
    """Without its namespace. Empty for a comment or an instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def prose(
    roots: Iterable[Element], is_block: Callable[[Element], bool], is_skipped: Callable[[Element], bool]
) -> str:
    paragraphs: list[list[str]] = [[]]
    for root in roots:
        walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, element in walk:
            if event in ("start", "end") and (element is root or is_block(element)):
                paragraphs.append([])
            if event != "start":
                paragraphs[-1].append("" if element is root else element.tail or "")
            elif is_skipped(element):
                walk.skip_subtree()
            else:
                paragraphs[-1].append(element.text or "")
    texts = (_SPACE.sub(" ", "".join(parts)).strip() for parts in paragraphs)
    return "\n\n".join(filter(None, texts))
