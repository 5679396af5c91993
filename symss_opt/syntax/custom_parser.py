"""A custom parser, held to the same promises as ours."""

import reprlib
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from rapidfuzz.distance import Levenshtein

from symss_opt.languages import CODES
from symss_opt.languages.language import Language
from symss_opt.syntax.cleaning import clean
from symss_opt.syntax.structures import Span, Token
from symss_opt.syntax.universal import TAGS, converted, tokens_of

_FORM = "(text, lemma, tag, label, head) or (text, lemma, tag, label, head, features)"


def check_custom_parser(parser: Any) -> Any:
    """Refuse an object that can parse no text."""
    if isinstance(parser, type) or not (hasattr(parser, "parse") or hasattr(parser, "pipe_labels")):
        raise TypeError(
            "parser must be a name such as 'spacy', a spaCy pipeline, or an object with "
            f"parse(list_of_texts); got {reprlib.repr(parser)}."
        )
    return parser


class CustomParser:
    """Shows a parser the cleaned texts, and turns what it returns into our tokens."""

    def __init__(self, parser: Any, language: Language) -> None:
        self._parser, self._language = parser, language
        code = getattr(parser, "lang", "") if hasattr(parser, "pipe_labels") else ""
        if code in CODES and code != language.code:
            raise ValueError(
                f"The spaCy pipeline is for the language {code!r}, and the text is taken for "
                f"{language.name}. Say language={code!r}."
            )

    def parse(self, texts: Sequence[str]) -> list[list[Token]]:
        """Parse a batch of texts, each of any number of sentences."""
        cleaned = [clean(text, self._language.writing)[0] for text in texts]
        wanted = [text for text in dict.fromkeys(cleaned) if text]
        parses = self._parses(wanted) if wanted else []
        if len(parses) != len(wanted):
            raise ValueError(f"The parser gave {len(parses)} parses for {len(wanted)} texts.")
        tokens = {text: self._read(parse, text) for text, parse in zip(wanted, parses, strict=True)}
        return [tokens.get(text, []) for text in cleaned]

    def _parses(self, texts: list[str]) -> list[Any]:
        if hasattr(self._parser, "parse"):
            return list(self._parser.parse(texts) or ())
        docs = self._parser.pipe(texts)
        # spaCy's English models have labels of their own, which go with Penn tags.
        if "pobj" in self._parser.pipe_labels.get("parser", ()):
            return [[(t.text, t.lemma_, t.tag_, t.dep_, t.head.i) for t in doc] for doc in docs]
        return [tokens_of(doc, doc.text) for doc in docs]

    def _read(self, parse: Any, text: str) -> list[Token]:
        try:
            tokens = [_token(values) for values in parse]
            _check_tree(tokens)
            is_universal = _is_universal(tokens)
            spans = _spans([token.text for token in tokens], text)
        except (TypeError, ValueError) as error:
            raise ValueError(f"The parser's result for {reprlib.repr(text)} {error}.") from error
        tokens = [
            token._replace(text=text[start:end], start=start, end=end)
            for token, (start, end) in zip(tokens, spans, strict=True)
        ]
        return converted(tokens, self._language) if is_universal else tokens


def _token(values: Any) -> Token:
    if isinstance(values, Token):
        return values
    try:
        text, lemma, tag, dep, head, *features = values
        [morph] = [value or "" for value in features] or [""]
        is_sound = all(isinstance(value, str) for value in (text, lemma, tag, dep, morph))
        token = Token(text, lemma.lower(), tag, dep, head.__index__(), morph=morph)
    except (AttributeError, TypeError, ValueError):
        is_sound = False
    if not is_sound:
        raise ValueError(f"has the token {reprlib.repr(values)}, where {_FORM} is needed")
    return token


def _is_universal(tokens: list[Token]) -> bool:
    others = [token.tag for token in tokens if token.tag not in TAGS]
    if 0 < len(others) < len(tokens) and {t.tag for t in tokens} & TAGS.keys() != {"SYM"}:
        raise ValueError(f"mixes the tag {others[0]!r} with those of Universal Dependencies")
    return not others


def _check_tree(tokens: list[Token]) -> None:
    if not all(token.tag and token.dep for token in tokens):
        raise ValueError("has a token with no tag or no label; it must tag and parse")
    rooted = {i for i, token in enumerate(tokens) if token.head == i}
    for i in range(len(tokens)):
        path = []
        while i not in rooted:
            if i in path or not 0 <= i < len(tokens):
                raise ValueError(
                    "is no tree. A head is a token's position in the whole text, counted from 0, "
                    "and a root is its own head"
                )
            path.append(i)
            i = tokens[i].head
        rooted.update(path)


def _spans(words: list[str], text: str) -> list[Span]:
    """Find each word in the text, though a parser may respell some: "del" as "de" and "el"."""
    places = [at for at, character in enumerate(text) if character != " "]
    words = [word.replace(" ", "") for word in words]
    found: dict[int, int] = {}
    if (
        Levenshtein.normalized_similarity("".join(words).lower(), text.lower().replace(" ", ""))
        < 0.5
    ):
        raise ValueError(f"has the words of another text, {reprlib.repr(' '.join(words))}")
    for edit in Levenshtein.opcodes("".join(words), text.replace(" ", "")):
        if edit.tag in ("equal", "replace"):
            matched = places[edit.dest_start : edit.dest_end]
            found.update(zip(range(edit.src_start, edit.src_end), matched, strict=True))
    spans = []
    bounds = pairwise(accumulate(map(len, words), initial=0))
    for word, (first, last) in zip(words, bounds, strict=True):
        if not (located := [found[i] for i in range(first, last) if i in found]):
            raise ValueError(f"has the word {word!r}, which the text lacks")
        spans.append((located[0], located[-1] + 1))
    return spans
