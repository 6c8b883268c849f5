"""HTML and Markdown: the prose, without menus, code or footnote marks."""

import re

from lxml import etree

from ontogap.corpus.formats.elements import Element, prose, tag_of
from ontogap.limits import check_depth, too_deep

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li"),
    *("main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "title", "tr", "ul"),
}
_SKIPPED = {
    "button",
    "footer",
    "iframe",
    "math",
    "nav",
    "noscript",
    "script",
    "select",
    "style",
    "svg",
    "template",
}
_SKIPPED_ROLES = {"banner", "contentinfo", "navigation", "search"}
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n(?=[\w-]+\s*[:=]).*?^\1[ \t]*\r?$", re.DOTALL | re.M)


def html_text(name: str, html: str) -> str:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    # The parser drops whatever follows these end tags, though browsers show it.
    page = etree.fromstring(re.sub(r"(?i)</(body|html)\s*>", "", html).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise too_deep(name)
    if page is None:
        return ""
    for line_break in page.iter("br"):
        line_break.text = " "
    main = page.find(".//main")
    return prose([page if main is None else main], lambda element: tag_of(element) in _BLOCKS, _is_skipped)


def markdown_text(name: str, markdown: str) -> str:
    from markdown_it import MarkdownIt

    # Pasted prose is often indented, and it would be lost as a code block.
    parser = MarkdownIt("js-default", {"html": True}).disable("code")
    tokens = parser.parse(_FRONT_MATTER.sub("", markdown))
    # Past its own limit, the parser drops text without a word.
    check_depth(name, max((token.level for token in tokens), default=0), parser.options["maxNesting"] - 2)
    return html_text(name, parser.renderer.render(tokens, parser.options, {}))


def _is_skipped(element: Element) -> bool:
    tag = tag_of(element)
    return (
        tag in _SKIPPED
        or element.get("role") in _SKIPPED_ROLES
        or element.get("hidden") is not None
        or (tag == "pre" and element.find("code") is not None)
        or (tag == "sup" and element.find("a") is not None)
    )
