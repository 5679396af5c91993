"""Bring odd text to the form that parsers are trained on, keeping the words as written."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial

from symss_opt.languages.language import Edit, Writing
from symss_opt.syntax import markup
from symss_opt.syntax.structures import Span

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_LOOKALIKES = str.maketrans("’‘‚ʼ′`‐‑−", "''''''---")
_OPERATORS = {"&&": "∧", "||": "∨", "<=": "≤", ">=": "≥", "!=": "≠", "==": "="}

LIST_MARK = r"(?:[-*•>]+|\d\d?[.)])[ \t]+(?=[^\W\d]|[\"“(])"
_LINE_BREAK = re.compile(rf"(?<=[^\s.!?:;,])[ \t\r]*\n\s*({LIST_MARK})?(?=\S)")
_LIST_MARKS: Edit = (re.compile(rf"^[ \t]*{LIST_MARK}", re.MULTILINE), "")
EMOTICON = re.compile(r"(?<!\S)[:;]'?-?(?:\)+|\(+|[DP])(?![^\s.!?,])")
_JSON_KEY = re.compile(r'[{,] ?"[^"]{1,80}" ?:')
_ODD_CHARACTER = re.compile(r"[^ -~]")
_UNICODE_EDITS: tuple[Edit, ...] = (
    # Normalising alone would make 28 of "2⁸", and 11/2 of "1½".
    (re.compile("⁻?[⁰¹²³⁴-⁹]+"), r"^\g<0>"),
    (re.compile(r"(?<=\d)[¼-¾⅐-⅞]"), r" \g<0>"),
    (re.compile(r"[\w<=>]?[^ -~]+"), lambda run: unicodedata.normalize("NFKC", run[0])),
    (re.compile("⁄"), "/"),
)
_SPACING_EDITS: tuple[Edit, ...] = (
    (re.compile(r"\s\s+|[^\S ]"), " "),
    (re.compile(r"^ | $"), ""),
    (re.compile("|".join(_BRACKETS)), lambda name: _BRACKETS[name[0]]),
    (re.compile(r"``|''|[“”„«»]"), '"'),
)
#: The tokenizer would keep JSON without spaces whole.
_JSON_EDITS: tuple[Edit, ...] = (
    (re.compile(r'(?<=") ?:(?=[-\w"\[{])'), ": "),
    (re.compile(r',(?=["\[{])'), ", "),
)
_LOOSE_QUOTATION: Edit = (re.compile(r'" ?([^"]*?) ?"'), r'"\1"')
_SYMBOL_EDITS: tuple[Edit, ...] = (
    (re.compile("|".join(map(re.escape, _OPERATORS))), lambda operator: _OPERATORS[operator[0]]),
    # The tokenizer would keep "p<0.05" and "x-7" whole.
    (re.compile(r"(?<=[\w)])(?<!\de)[<>=≤≥≠≈+×÷](?=[\w($-]|\.\d)"), r" \g<0> "),
    (re.compile(r"(?<=(?<![^\W\d])[a-z])(?<!\de)[-−](?=\d)"), " - "),
    (re.compile(r"(?<![\w)\]%-])(?<!\d )[-−–‒]([$£€¥]?)(?=\.?\d)"), r"\1-"),
)
_TOKEN_EDITS: tuple[Edit, ...] = (
    (re.compile(r""" (?=[,;:!?%)\]}]|\.(?![^ "'’)]))|(?<=[(\[{$£€]) """), ""),
    # spaCy's tokenizer takes quadratic time on a long run without spaces.
    (re.compile(r"(?<![^ ])[^ ]{200,}"), lambda run: " ".join(re.findall(".{1,100}", run[0]))),
)
_SIGN = re.compile(r"(?<![^ ($£€¥])-(?=\d)")
_CAPITALS = re.compile(r"\b[A-Z][^a-z]*[A-Z]\b")
_WORD = re.compile(r"[^\W\d_][\w'.-]*")
_SENTENCE_START = re.compile(r"""(?:^|(?<=\w\w\w[.!?]) )["'(]?[a-z]""")


def clean(text: str, writing: Writing) -> tuple[str, str]:
    """Return a text as written and as a parser should read it, in two strings of one length.

    Both are without markup, emoji, invisible characters and the spaces of tokenised text. The
    second also has plain apostrophes and sentence case.
    """
    written = _edited(text, writing, None)
    # The tagger takes a number with a minus sign for punctuation.
    readable = _sentence_case(_SIGN.sub("1", written.translate(_LOOKALIKES)), writing)
    for pattern, replacement in writing.hints:
        readable = pattern.sub(replacement, readable)
    return written, readable


def without_markup(text: str, writing: Writing) -> str:
    """Take away HTML, Markdown and LaTeX, unless they are all that the text has."""
    plain = text
    for pattern, replacement in markup.edits(writing) if markup.SIGNS.search(text) else ():
        plain = pattern.sub(replacement, plain)
    return plain if plain.strip() else text


def origins(text: str, writing: Writing) -> list[Span]:
    """Say where in a text each character of its cleaned form comes from."""
    spans = [(i, i + 1) for i in range(len(text))]
    _edited(text, writing, spans)
    return spans


def _edited(text: str, writing: Writing, spans: list[Span] | None) -> str:
    """Make every edit, and keep ``spans`` in step if it is given."""

    def edit(*edits: Edit) -> None:
        nonlocal text
        for each in edits:
            if spans is not None:
                spans[:] = _moved(spans, text, each)
            text = each[0].sub(each[1], text)

    if without_markup(text, writing) != text:
        edit(*markup.edits(writing))
    if "\n" in text:
        is_prose, has_two_lines = _is_closed(text.rstrip()), text.strip().count("\n") == 1
        edit((_LINE_BREAK, partial(_line_break, writing, is_prose, has_two_lines)))
    edit(_LIST_MARKS)
    if EMOTICON.search(text) and any(map(str.isalnum, EMOTICON.sub("", text))):
        edit((EMOTICON, ""))
    if not (text.isascii() and text.isprintable()):
        visible = partial(_visible, keep_symbols=not any(map(str.isalnum, text)))
        edit((_ODD_CHARACTER, visible), *_UNICODE_EDITS)
    edit(*_SPACING_EDITS)
    if _JSON_KEY.search(text):
        edit(*_JSON_EDITS)
    if text.count('"') % 2 == 0:
        edit(_LOOSE_QUOTATION)
    edit(*_SYMBOL_EDITS, *writing.joins, *_TOKEN_EDITS)
    return text


def _is_closed(text: str) -> bool:
    return text.rstrip("\"'”’)").endswith((".", "!", "?"))


def _line_break(writing: Writing, is_prose: bool, has_two_lines: bool, match: re.Match[str]) -> str:
    """Put a full stop after a paragraph or an item of a list, but not in wrapped prose."""
    text = match.string
    last = text[max(match.start() - 20, 0) : match.start()].split()[-1]
    if _is_closed(last):
        return match[0]
    if last.endswith("-") and text[match.end()].islower():  # A word broken at the line's end.
        return " "
    if match[1] or match[0].count("\n") > 1:
        return ". "
    is_wrapped = has_two_lines and text[match.end()].islower()
    return " " if is_prose or is_wrapped or last.lower() in writing.open_ends else ". "


def _moved(spans: list[Span], text: str, edit: Edit) -> list[Span]:
    pattern, replacement = edit
    moved: list[Span] = []
    done = 0
    for match in pattern.finditer(text):
        new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
        moved += spans[done : match.start()]
        moved += _sources_of(new, match[0], spans[match.start() : match.end()])
        done = match.end()
    return moved + spans[done:]


def _sources_of(new: str, old: str, spans: list[Span]) -> Iterator[Span]:
    """Find each character of a replacement in what it replaced; a new one stands for the whole."""
    # In "\text{text}", the words come after the command.
    at = max(old.rfind(new) if old[0] in "\\$" else old.find(new), 0)
    for character in new:
        found = old.find(character, at)
        at = max(at, found + 1)
        yield spans[found] if found >= 0 else (spans[0][0], spans[-1][1])


def _visible(match: re.Match[str], keep_symbols: bool) -> str:
    character = match[0]
    category = unicodedata.category(character)
    if character == "´":
        return "'"
    if character in "°℃℉":  # They belong to a measure.
        return character
    if category in ("Cf", "Cs", "Me") or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category[0] == "C" or (category in ("So", "Sk") and not keep_symbols):
        return " "
    return character


def _sentence_case(text: str, writing: Writing) -> str:
    """Lower shouted stretches and headlines, since a capital makes the tagger see a name."""
    if text.isupper() and " " in text:
        text = _lower(text)
    elif _is_title(text, writing):
        text = _WORD.sub(lambda word: word[0] if word[0].isupper() else _lower(word[0]), text)
    else:
        text = _CAPITALS.sub(lambda run: _lower(run[0]) if _is_shouted(run[0]) else run[0], text)
    return _SENTENCE_START.sub(lambda start: start[0].upper(), text)


def _is_title(text: str, writing: Writing) -> bool:
    count = 0
    for word in _WORD.finditer(text):
        if word[0][0].islower() and word[0] not in writing.small_words:
            return False
        count += 1
    return count >= 3


def _is_shouted(run: str) -> bool:
    """Tell three words in capitals from a list of acronyms."""
    return sum(word.isalpha() for word in run.split()) >= 3


def _lower(text: str) -> str:
    # A few letters, such as the dotted I, grow longer in lower case.
    return "".join(letter.lower()[0] for letter in text)
