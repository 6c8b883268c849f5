"""Users' text in Markdown."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$!]|(?<=[@#])(?=\w)|(?<=:)(?=//)|(?<=www)(?=\.)|(?<= )#(?=#*$)")


def escape(text: str) -> str:
    """Text that is shown as it is, on one line of a list, a heading or a table.

    An empty comment keeps a forge from making a mention, a reference or a link of what follows it.
    """
    escaped = _MARKUP.sub(lambda found: f"\\{found[0]}" if found[0] else "<!---->", text)
    return re.sub(r"\r\n?|\n", "<br>", escaped)
