"""The edits that take HTML, Markdown and LaTeX from around the words of a text.

Each is a pattern and its replacement, and not a parser's rendering of the whole, because an
explanation must find every word again in the text as it was given.
"""

import html
import re
from functools import lru_cache, partial
from typing import NamedTuple

from symss_opt.languages.language import Edit, Writing

#: Text with none of these characters has no markup.
SIGNS = re.compile(r"[<&$\\*_`\[#]")

#: Elements that part words, and those that style them. Either may lack a closing tag.
_BLOCKS = re.compile(r"br|hr|p|div|li|[ou]l|t[dhr]|table|h[1-6]|blockquote|pre")
_STYLES = re.compile(r"[biu]|em|strong|span|img")
_STYLED = re.compile(
    r"\\(?:text|math(?!bb|cal)|emph|boxed|underline|mbox|bm|operatorname)[a-z]*\{([^{}]*)\}"
)
_FRACTION = re.compile(r"\\[dt]?frac(\{[^{}]*\})(\{[^{}]*\})")
_SYMBOLS = {"lt": "<", "gt": ">", "cdot": "*", "left": "", "right": "", "quad": ""}


class _Places(NamedTuple):
    """Where a text's tags stand, by their names in lower case."""

    first_opening: dict[str, int]
    last_closing: dict[str, int]


@lru_cache(maxsize=2)
def _places(text: str) -> _Places:
    """Read a text once, where each of its tags would otherwise scan it for its other half."""
    openings = reversed(list(_OPENING.finditer(text)))
    return _Places(
        {tag[1].lower(): tag.start() for tag in openings},
        {tag[1].lower(): tag.start() for tag in _CLOSING.finditer(text)},
    )


def _tag(names_of_tags: tuple[str, ...], match: re.Match[str]) -> str:
    """Drop a tag, unless the text is about it: "List<String>", "the <b> tag"."""
    text, name = match.string, match["name"].lower()
    is_named = text.startswith(names_of_tags, match.end())
    if name != "br" and _is_part_of_sentence(match):
        return match[0]
    if _BLOCKS.fullmatch(name) and not is_named:
        return "\n" if name == "br" else "\n\n"
    if match["closes"] or (_STYLES.fullmatch(name) and not is_named):
        return ""
    if _places(text).last_closing.get(name, -1) < match.end():
        return match[0]
    return "^" if name == "sup" else ""


def _is_part_of_sentence(match: re.Match[str]) -> bool:
    """Recognise a tag that lacks its other half in "use <div> here", and in "a<b and c=5, d>e"."""
    text, (start, end) = match.string, match.span()
    places, name = _places(text), match["name"].lower()
    is_opened = places.first_opening.get(name, start) < start
    if is_opened if match["closes"] else places.last_closing.get(name, -1) >= end:
        return False
    if attributes := match["attributes"].strip():
        return name != "img" and not _ATTRIBUTES.fullmatch(attributes)
    return bool(
        _WORD_BEFORE.search(text[max(start - 2, 0) : start]) and _WORD_AFTER.match(text, end)
    )


def _latex(match: re.Match[str]) -> str:
    """Write a formula in plain signs, with its brackets and the names of unknown commands."""
    formula, n_styles = next(filter(None, match.groups())), 1
    while n_styles:
        formula, n_styles = _STYLED.subn(r"\1", formula)
    formula = _FRACTION.sub(r"\1/\2", formula)
    formula = re.sub(r"\\([A-Za-z]+|.)", lambda command: f" {_symbol(command[1])} ", formula)
    formula = re.sub(r"\{(\w*)\}", r"\1 ", formula)
    return formula.replace(" /", "/").translate(str.maketrans("{}", "()")).strip() or match[0]


@lru_cache(maxsize=1024)
def _symbol(name: str) -> str:
    from pylatexenc.latex2text import get_default_latex_context_db

    text = getattr(get_default_latex_context_db().get_macro_spec(name), "simplify_repl", None)
    return _SYMBOLS.get(name, text if isinstance(text, str) and len(text) == 1 else name)


def edits(writing: Writing) -> tuple[Edit, ...]:
    """List the edits in the order in which they are made."""
    return (COMMENT, " "), (TAG, partial(_tag, writing.names_of_tags)), *_AFTER_TAGS


COMMENT = re.compile(r"<!--.{0,2000}?-->", re.DOTALL)
TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>[A-Za-z]\w{0,15})(?P<attributes>\s[^<>=]*=[^<>]*?|\s*)/?>"
)
LINK = re.compile(r"!?\[([^\[\]\n]+)\]\((?P<address>[^()\s]*[./#][^()\s]*)\)")
EMPHASIS = re.compile(r"(?<![\w*`])(\*{1,3}|_{1,3}|`)(?![\s*_`])(.{1,300}?)(?<!\s)\1(?![\w*`])")
_OPENING, _CLOSING = re.compile(r"<(\w+)"), re.compile(r"</(\w+)>")
_ATTRIBUTES = re.compile(r"""(?:[\w:-]+=(?:"[^"]*"|'[^']*'|[^\s"']+)(?:\s+|$))+""")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"^$|[\w,] $|`$"), re.compile(r"$|[.,;:?!`]| [a-z]")
_AFTER_TAGS: tuple[Edit, ...] = (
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
    (LINK, r"\1"),
    (EMPHASIS, r"\2"),
    (re.compile(r"^#{1,6} (?=[^\W\d])", re.MULTILINE), ""),
)
