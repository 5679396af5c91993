"""Bring odd text to the form that parsers are trained on, keeping the words as written."""

import re
import unicodedata

from symss_opt.languages.en.parsing import SMALL_WORDS_OF_TITLES

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_LOOKALIKES = str.maketrans("’‘‚ʼ′`‐‑−", "''''''---")

_ODD_CHARACTER = re.compile(r"[^ -~]")
_ESCAPED_BRACKET = re.compile("|".join(_BRACKETS))
_DOUBLE_QUOTE = re.compile(r"``|''|[“”„«»]")
_LOOSE_QUOTATION = re.compile(r'" ?([^"]*?) ?"')
_LOOSE_SPACE = re.compile(
    r"""
    [ ](?= n['’]t\b | ['’](?:s|re|ve|ll|d|m)\b(?!['’]) )  # do n't, John 's
    | (?<=s)[ ](?=['’][ ])                                # the dogs ' bones
    | [ ](?= [,;:!?%)\]}] | \.(?![^ "'’)]) )
    | (?<=[(\[{$£€])[ ]
    """,
    re.IGNORECASE | re.VERBOSE,
)
# spaCy's tokenizer takes quadratic time on a long run without spaces.
_LONG_RUN = re.compile(r"(?<![^ ])[^ ]{200,}")
_CAPITALS = re.compile(r"\b[A-Z][^a-z]*[A-Z]\b")
_WORD = re.compile(r"[^\W\d_][\w'.-]*")
_SENTENCE_START = re.compile(r"""(?:^|(?<=\w\w\w[.!?]) )["'(]?[a-z]|\bi\b(?!\.\w)""")


def clean(text: str) -> tuple[str, str]:
    """Return a text as written and as a parser should read it, in two strings of one length.

    Both are without emoji, invisible characters and the spaces of tokenised text. The second
    also has plain apostrophes and sentence case.
    """
    written = text
    if not (text.isascii() and text.isprintable()):
        keep_symbols = not any(map(str.isalnum, text))
        written = _ODD_CHARACTER.sub(lambda match: _visible(match[0], keep_symbols), text)
        written = unicodedata.normalize("NFKC", written)
    written = _detokenise(" ".join(written.split()))
    written = _LONG_RUN.sub(lambda run: " ".join(re.findall(".{1,100}", run[0])), written)
    return written, _sentence_case(written.translate(_LOOKALIKES))


def _visible(character: str, keep_symbols: bool) -> str:
    category = unicodedata.category(character)
    if character == "´":
        return "'"
    if category in ("Cf", "Cs", "Me") or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category[0] == "C" or (category in ("So", "Sk") and not keep_symbols):
        return " "
    return character


def _detokenise(text: str) -> str:
    text = _ESCAPED_BRACKET.sub(lambda match: _BRACKETS[match[0]], text)
    text = _DOUBLE_QUOTE.sub('"', text)
    if text.count('"') % 2 == 0:
        text = _LOOSE_QUOTATION.sub(r'"\1"', text)
    return _LOOSE_SPACE.sub("", text)


def _sentence_case(text: str) -> str:
    """Lower shouted stretches and headlines, since a capital makes the tagger see a name."""
    if text.isupper() and " " in text:
        text = _lower(text)
    elif _is_title(text):
        text = _WORD.sub(lambda word: word[0] if word[0].isupper() else _lower(word[0]), text)
    else:
        text = _CAPITALS.sub(lambda run: _lower(run[0]) if _is_shouted(run[0]) else run[0], text)
    return _SENTENCE_START.sub(lambda start: start[0].upper(), text)


def _is_title(text: str) -> bool:
    count = 0
    for word in _WORD.finditer(text):
        if word[0][0].islower() and word[0] not in SMALL_WORDS_OF_TITLES:
            return False
        count += 1
    return count >= 3


def _is_shouted(run: str) -> bool:
    """Tell three words in capitals from a list of acronyms."""
    return sum(word.isalpha() for word in run.split()) >= 3


def _lower(text: str) -> str:
    # A few letters, such as the dotted I, grow longer in lower case.
    return "".join(letter.lower()[0] for letter in text)
