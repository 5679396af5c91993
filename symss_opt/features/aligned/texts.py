"""A text made ready for comparison, whole or sentence by sentence."""

import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise

from symss_opt.features.aligned.equal_values import in_values_of
from symss_opt.features.aligned.nodes import Side, make_side
from symss_opt.features.aligned.source import Source
from symss_opt.features.aligned.subjects import with_subjects
from symss_opt.features.aligned.typos import TYPO, rejoined, respelled
from symss_opt.features.aligned.wording import in_common_words, reworded
from symss_opt.languages import load_language
from symss_opt.syntax import analyse
from symss_opt.syntax.edits import selected
from symss_opt.syntax.structures import Analysis, Span, Token

_ENDS = frozenset(".!?;")
_CLOSERS = frozenset("\"')]’") | _ENDS


class Text:
    """A parse in its standard wording."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.written = written_form(analysis.tokens)
        self.source = Source.of(analysis.text, self.written, analysis.language)
        language = load_language(analysis.language)
        self.tokens = reworded(rejoined(analysis.tokens, language), language)
        self.sentences = sentences_of(self.tokens)

    @cached_property
    def whole(self) -> Side:
        """The side that holds every sentence."""
        is_plain, language = self.tokens is self.analysis.tokens, self.analysis.language
        analysis = self.analysis if is_plain else analyse(self.tokens, language)
        if not analysis.tokens:  # An empty text stands as one empty word.
            analysis = Analysis([Token("", "", "", "ROOT", 0)], [], [], [], language)
        return make_side(analysis, self.source)

    @cached_property
    def singles(self) -> list[Side]:
        """A side for each sentence."""
        if len(self.sentences) < 2:
            return [self.whole]
        return [self._side([number]) for number in range(len(self.sentences))]

    def part(self, numbers: Sequence[int]) -> Side:
        """Return the side that holds some of the sentences."""
        if len(numbers) == 1:
            return self.singles[numbers[0]]
        return self.whole if len(numbers) == len(self.singles) else self._side(numbers)

    @cached_property
    def spans(self) -> list[Span]:
        """Where each sentence lies. A word that was dropped, as "please" is, counts."""
        return [
            (start, start + len(self.written[start:end].rstrip()))
            for start, end in pairwise(self._starts)
        ]

    @cached_property
    def _starts(self) -> list[int]:
        """Where each sentence starts, and a place beyond the last."""
        later = [self.tokens[sentence.start].start for sentence in self.sentences[1:]]
        return [0, *later, sys.maxsize]

    def _side(self, numbers: Sequence[int]) -> Side:
        kept = chain.from_iterable([self.sentences[number] for number in numbers])
        source = self.source.within([(self._starts[k], self._starts[k + 1]) for k in numbers])
        return make_side(analyse(selected(self.tokens, kept), self.analysis.language), source)


def written_form(tokens: Sequence[Token]) -> str:
    """Put the cleaned text together again."""
    ends = [0, *[token.end for token in tokens]]
    return "".join([" " * (t.start - end) + t.text for t, end in zip(tokens, ends, strict=False)])


def sentences_of(tokens: Sequence[Token]) -> list[range]:
    """Cut where the marks and the parse show a sentence to end. Each part has a word."""
    reach = list(range(len(tokens)))
    for i, token in enumerate(tokens):
        left, right = (i, token.head) if i < token.head else (token.head, i)
        if right > reach[left]:
            reach[left] = right
    cuts, farthest, has_word, stop = [0], 0, False, ""
    for i, token in enumerate(tokens):
        is_closer = token.text in _CLOSERS and token.start == tokens[i - 1].end
        is_unlinked = farthest < i
        if has_word and not is_closer and (stop or is_unlinked):
            is_capital = not token.text[0].islower()
            if stop:
                is_cut = stop == ";" or is_capital or is_unlinked
            else:
                # The parser often sees an end in the stop of "Corp." or "Lt.".
                is_short_form = tokens[i - 1].text.endswith(".") and token.tag.startswith("NN")
                is_cut = is_capital and not is_short_form
            if is_cut:
                cuts.append(i)
                has_word = False
        has_word |= token.text[0].isalnum()
        stop = token.text if token.text in _ENDS else stop * is_closer
        farthest = max(farthest, reach[i])
    if not has_word and len(cuts) > 1:
        cuts.pop()
    return [range(start, end) for start, end in pairwise([*cuts, len(tokens)])]


def reconciled(a: Side, b: Side) -> tuple[Side, Side]:
    """Bring the sides to common values and words, correct typos, and parse equal wordings alike."""
    b = in_values_of(a, b)
    first, second = in_common_words(a, b)
    first = respelled(first, second, a.language)
    second = respelled(second, first, a.language)
    if _wording(first) == _wording(second) and _shape(first) != _shape(second):
        # A typo misleads the parser, so the text without one leads.
        if first is a.parse:
            second = _parsed_as(second, first)
        else:
            first = _parsed_as(first, second)
    first, second = with_subjects(first, second, a.meaning), with_subjects(second, first, a.meaning)
    return _remade(a, first), _remade(b, second)


def _wording(tokens: Sequence[Token]) -> list[str]:
    """List the words, without the capital that opens a sentence or the stop that ends it."""
    words = [token.text if i else token.text.capitalize() for i, token in enumerate(tokens)]
    while words and words[-1] in (".", "!", ","):
        words.pop()
    return words


def _shape(tokens: Sequence[Token]) -> list[tuple[str, str, str, int]]:
    return [(t.lemma, t.tag, t.dep, t.head) for t in tokens[: len(_wording(tokens))]]


def _parsed_as(tokens: Sequence[Token], model: Sequence[Token]) -> list[Token]:
    kept = selected(model, range(len(_wording(model))))
    return [
        new._replace(start=old.start, end=old.end, morph=new.morph + TYPO * (TYPO in old.morph))
        for old, new in zip(tokens, kept, strict=False)
    ]


def _remade(side: Side, tokens: Sequence[Token]) -> Side:
    if tokens is side.parse or not tokens:
        return side
    return make_side(analyse(tokens, side.language.code), side.source)
