"""What cleaning takes from a text, and that may still carry meaning."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from symss_opt.languages.language import Writing
from symss_opt.syntax import markup
from symss_opt.syntax.cleaning import EMOTICON, LIST_MARK, clean, origins
from symss_opt.syntax.structures import Span

#: Symbols and addresses say something. A note may: a comment, a struck-out word, "__init__".
#: Layout does only beside another layout, as when the text is about its tags.
Kind = Literal["symbol", "address", "note", "layout"]

_SYMBOLS = frozenset({"So", "Sk", "Co", "Cn"})
_ODD_RUN = re.compile(r"(?:[^\x00-\xa5\w\s]|&#?\w{2,8};)[^\x00-\xa5\w\s]*")
#: A tick is a tick in any style, and the marks that choose a style are nothing.
_VARIANTS = str.maketrans("✔✅☑✘❌✖⭐", "✓✓✓✗✗✗★", "\ufe0e\ufe0f")
_NUMBERED = re.compile(rf"^[ \t]*(?=\d)({LIST_MARK})", re.MULTILINE)
_QUOTING = re.compile(r"^[ \t]*(>+)", re.MULTILINE)
#: A heading would have a capital.
_COMMENTED = re.compile(r"^#(?= [a-z])", re.MULTILINE)
_UNDERSCORED = re.compile(r"(?<!\w)__\w+__(?!\w)")
_ATTRIBUTE = re.compile(r"""([\w:-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"']+))?""")
_STYLING = frozenset({"class", "style", "target", "rel", "width", "height", "align"})
_TELLING_TAGS = frozenset({"del", "ins", "s", "strike", "sub"})


class Aside(NamedTuple):
    """Two with one ``key`` are the same. It stood before character ``at`` of the cleaned text."""

    kind: Kind
    key: str
    text: str
    at: int
    #: Beyond the end of the cleaned text, where `tracer` looks for it.
    span: Span


def asides_of(text: str, writing: Writing) -> list[Aside]:
    """List what a parser is not shown, in the order of the text."""
    if not (found := sorted(_candidates(text), key=lambda candidate: candidate[2])):
        return []
    cleaned, sources = clean(text, writing)[0], origins(text, writing)
    kept = {start for (start, _), new in zip(sources, cleaned, strict=True) if text[start] == new}
    reached = list(accumulate((start for start, _ in sources), max))
    shift = len(cleaned)
    return [
        Aside(kind, key, text[start:end], bisect_left(reached, start), (start + shift, end + shift))
        for kind, key, (start, end) in found
        if start not in kept
    ]


def tracer(text: str, writing: Writing) -> Callable[[Span | None], Span | None]:
    """Make a function that carries a span of the cleaned text, or an aside's, over to the text."""
    sources = [*origins(text, writing), *[(i, i + 1) for i in range(len(text))]]

    def traced(span: Span | None) -> Span | None:
        found = sources[slice(*span)] if span else []
        return (min(found)[0], max(end for _, end in found)) if found else None

    return traced


def _candidates(text: str) -> Iterator[tuple[Kind, str, Span]]:
    for run in _ODD_RUN.finditer(text) if "&" in text or not text.isascii() else ():
        signs = html.unescape(run[0])
        # "´" is typed for an apostrophe, and "°" stays in the text.
        places = [
            i
            for i, c in enumerate(signs)
            if unicodedata.category(c) in _SYMBOLS and c not in "´°℃℉"
        ]
        if places:
            start = run.start() + (places[0] if signs == run[0] else 0)
            key = signs[places[0] :].translate(_VARIANTS)
            yield "symbol", key, (start, run.end())
    for face in EMOTICON.finditer(text):
        yield "symbol", face[0][0] + face[0][-1], face.span()
    for number in _NUMBERED.finditer(text):
        yield "layout", number[1].rstrip(".) \t"), number.span(1)
    for mark in _QUOTING.finditer(text):
        yield "layout", ">", mark.span(1)
    if not markup.SIGNS.search(text):
        return
    for stress in markup.EMPHASIS.finditer(text):
        yield "layout", stress[2], stress.span()
    for comment in _COMMENTED.finditer(text):
        yield "note", "#", comment.span()
    for link in markup.LINK.finditer(text):
        yield "address", link["address"], link.span("address")
    for note in (*markup.COMMENT.finditer(text), *_UNDERSCORED.finditer(text)):
        yield "note", " ".join(note[0].split()), note.span()
    for tag in markup.TAG.finditer(text):
        name = tag["name"].lower()
        attributes = _ATTRIBUTE.findall(tag["attributes"])
        telling = [value.strip("\"'") or key for key, value in attributes if key not in _STYLING]
        if telling:
            yield "address", " ".join(telling), tag.span()
        else:
            key = " ".join([tag["closes"] + name, *(value for _, value in attributes)])
            yield "note" if name in _TELLING_TAGS else "layout", key, tag.span()
