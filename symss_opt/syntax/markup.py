"""The edits that take HTML, Markdown and LaTeX from around the words of a text.

Each is a pattern and its replacement, and not a parser's rendering of the whole, because an
explanation must find every word again in the text as it was given.
"""

import html
import logging
import re
from collections.abc import Callable
from functools import cache
from typing import Any

Edit = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]

#: Text with none of these characters has no markup.
SIGNS = re.compile(r"[<&$\\*_`\[#]")

#: Elements that part words, and that often stand with no closing tag.
_BLOCKS = re.compile(r"br|hr|img|p|div|li|[ou]l|t[dhr]|table|h[1-6]|blockquote|pre")
_NAMED_AS_A_TAG = re.compile(r" (?:tag|element)s?\b")


def _tag(match: re.Match[str]) -> str:
    """Drop a tag, unless the text is about it: "List<String>", "the <b> tag"."""
    text, name = match.string, match["name"]
    if _BLOCKS.fullmatch(name.lower()) and not _NAMED_AS_A_TAG.match(text, match.end()):
        return " "
    if match["closes"]:
        return ""
    if text.find(f"</{name}>", match.end()) < 0:
        return match[0]
    return "^" if name == "sup" else ""


@cache
def _latex_reader() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    # It would print a line for every formula that is cut short.
    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())
    return LatexNodes2Text(strict_latex_spaces=True)


def _latex(match: re.Match[str]) -> str:
    # Outside LaTeX proper, a bare "%" is a percentage and starts no comment.
    source = re.sub(r"(?<!\\)%", r"\\%", next(filter(None, match.groups())))
    try:
        return _latex_reader().latex_to_text(source) or match[0]
    except Exception:  # pylatexenc raises whatever a macro's missing arguments cause.
        return match[0]


EDITS: tuple[Edit, ...] = (
    (re.compile(r"<(?P<closes>/?)(?P<name>[A-Za-z]\w{0,15})(?:\s[^<>=]*=[^<>]*|\s*)/?>"), _tag),
    (re.compile(r"&#?\w{2,8};"), lambda entity: html.unescape(entity[0])),
    (
        re.compile(
            r"""
            \$\$ ([^$]{1,300}) \$\$
            | (?<![\w\\]) \$ (?!\s) ([^$\n]{1,300}) (?<!\s) \$ (?!\d)   # not "$5 or $6"
            | \\\( (.{1,300}?) \\\) | \\\[ (.{1,300}?) \\\]
            | (\\[A-Za-z]+ (?:\{ (?:[^{}]|\{[^{}]*\}){1,300} \})+)
            """,
            re.VERBOSE,
        ),
        _latex,
    ),
    (re.compile(r"!?\[([^\[\]\n]+)\]\([^()\s]*[./#][^()\s]*\)"), r"\1"),
    (re.compile(r"(?<![\w*`])(\*{1,3}|_{1,3}|`)(?![\s*_`])(.{1,300}?)(?<!\s)\1(?![\w*`])"), r"\2"),
    (re.compile(r"^#{1,6} (?=[^\W\d])", re.MULTILINE), ""),
)
