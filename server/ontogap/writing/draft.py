"""The edits that add frames to a file, and that take out again the ones that are candidates.

A candidate's lines follow a comment with its key, their length and their checksum. So they can be
told from the author's lines for certain, and an editor that saves the file anew, dropping comments,
is noticed.
"""

import re

from ontogap.cache import digest
from ontogap.writing.dialects.base import Dialect
from ontogap.writing.edits import Edit, edited
from ontogap.writing.frames import Frame

MARK_VERSION = 1

_MARK = re.compile(rf"ontogap candidate v{MARK_VERSION} (\w+)-(\d{{1,9}})-(\w+)[^\r\n]*")
_BEFORE_MARK = re.compile(r"(?:\r\n|\r|\n){1,2}[ \t]*\S+ \Z")
_LONGEST_LEAD = 200


class Draft:
    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._newline = dialect.document.newline
        self._marks = {found[1]: found for found in _MARK.finditer(dialect.text)}
        self.edits: list[Edit] = []

    def add(self, frame: Frame, key: str = "") -> None:
        """With a key, the frame is marked so that it can be removed."""
        position = self._dialect.position(frame)
        self.edits.append(Edit(position, position, self._spell(frame, key)))

    def is_marked(self, key: str) -> bool:
        return key in self._marks

    def remove(self, key: str, replacement: Frame | None = None) -> bool:
        """False, with nothing changed, unless the marked lines are still as they were written."""
        mark = self._marks.get(key)
        block = _intact(mark) if mark else None
        if not (mark and block) or self._dialect.is_continued(mark.end(), block.end):
            return False
        self.edits.append(block._replace(text=self._spell(replacement, "")) if replacement else block)
        return True

    def _spell(self, frame: Frame, key: str) -> str:
        """Each line comes with its line end before it, so that a file need not end in one."""
        text = "".join(self._newline + line for line in self._dialect.lines(frame))
        if key:
            mark = f"ontogap candidate v{MARK_VERSION} {key}-{len(_plain(text))}-{_checksum(text)}"
            text = self._newline + self._dialect.comment(mark) + text
        return self._newline * self._dialect.stands_apart(frame) + text


def without_candidates(text: str) -> str:
    """Those that were edited stay."""
    return edited(text, list(filter(None, map(_intact, _MARK.finditer(text)))))


def _intact(mark: re.Match[str]) -> Edit | None:
    """The removal of the marked lines, if they are still as they were written."""
    lead = _BEFORE_MARK.search(mark.string, max(mark.start() - _LONGEST_LEAD, 0), mark.start())
    # Git may have changed the line ends, so each counts as one character.
    body = re.compile(rf"(?>\r\n|.){{{mark[2]}}}", re.DOTALL).match(mark.string, mark.end())
    return Edit(lead.start(), body.end(), "") if lead and body and _checksum(body[0]) == mark[3] else None


def _plain(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _checksum(text: str) -> str:
    return digest(_plain(text))[:8]
