"""The text layer of a PDF, reflowed: without running heads, and with broken words joined."""

import re
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import closing

import pypdfium2

from ontogap.errors import InputError

_PDFIUM = threading.Lock()  # The library must not be entered by two threads at once.
_FEWEST_LETTERS = 20
_EDGE_LINES = 2
_SHORT_LINE = 0.7
_BROKEN_WORD = re.compile(r"\b(\w+)[\x02\ufffe]\s*(\w+)")
_SPELLED_OUT = str.maketrans(
    {
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
        "\xad": None,
        "\x02": "-",
        "\ufffe": "-",
        "\0": None,
    }
)


def pdf_text(name: str, data: bytes, report: Callable[[int, int], None]) -> tuple[str, list[int]]:
    """The text, and the numbers of the pages that have a picture and next to no text."""
    pages, scanned = [], []
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            for number in range(1, len(document) + 1):
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as layer:
                    text = layer.get_text_range()
                    if sum(map(str.isalpha, text[:1000])) < _FEWEST_LETTERS and _has_picture(page):
                        scanned.append(number)
                pages.append([line.strip() for line in text.splitlines() if line.strip()])
                report(number, len(document))
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name}: this PDF needs a password. Save a copy without one.") from error
        raise InputError(f"{name}: this PDF is damaged or cut short. Fetch it again.") from error
    if len(scanned) == len(pages) or not any(pages):
        raise InputError(
            f"{name}: this PDF has no text layer, so it is probably scanned. Run OCR on it first."
        )
    return _reflow(_without_running_heads(pages)), scanned


def _has_picture(page: pypdfium2.PdfPage) -> bool:
    return any(True for _ in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """A line at the top or foot of many pages would count as a frequent phrase."""

    def edges(lines: list[str]) -> dict[int, str]:
        at_edge = (i for i in range(len(lines)) if not _EDGE_LINES <= i < len(lines) - _EDGE_LINES)
        return {i: re.sub(r"\d+", "0", lines[i]) for i in at_edge}

    counts = Counter(shape for lines in pages for shape in set(edges(lines).values()))
    often = max(3, 0.4 * len(pages))  # One with a page number in it may change with each chapter.
    running = {shape for shape, count in counts.items() if count >= (3 if "0" in shape else often)}
    kept = []
    for lines in pages:
        dropped = {
            i for i, shape in edges(lines).items() if shape in running and len(lines) > 2 * _EDGE_LINES
        }
        kept += [line for i, line in enumerate(lines) if i not in dropped]
    return kept


def _reflow(lines: list[str]) -> str:
    """A short line that no lower-case word follows ends a paragraph, or is a heading."""
    width = sorted(map(len, lines))[len(lines) * 3 // 4]
    parts = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        ends = len(line) < _SHORT_LINE * width and not following[:1].islower()
        parts += [line, "\n\n" if ends else "" if re.search(r"\w-$", line[-2:]) else " "]
    text = "".join(parts).strip()
    hyphenated = set(re.findall(r"\b\w+-\w+", text.lower()))

    def join(word: re.Match[str]) -> str:
        with_hyphen = f"{word[1]}-{word[2]}"
        return (
            with_hyphen if with_hyphen.lower() in hyphenated or not word[2].islower() else word[1] + word[2]
        )

    return _BROKEN_WORD.sub(join, text).translate(_SPELLED_OUT)
