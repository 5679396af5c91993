"""How far the first text supports each sentence of the second, and which words it does not."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from symss_opt.features.aligned.texts import written_form
from symss_opt.features.comparison import Claim
from symss_opt.features.judge.answers import entailment
from symss_opt.features.judge.models import Judge
from symss_opt.features.judge.pieces import grams
from symss_opt.features.sources.trials import edited
from symss_opt.features.values import read_values
from symss_opt.syntax.structures import Analysis, Span

#: From here up, a sentence counts as supported.
SUPPORTED = 0.5

#: The share of its support that a sentence loses for having none of the source's wording. It is
#: below a half, so that a free rewording of which the judge is sure stays supported.
_WORDING = 0.4
#: What is left of the support of a sentence with a swap, or with a value that is new.
_OVERRULED = 0.4
_SWAPS = frozenset({"role_swap", "modifier_swap"})
#: For each unsupported sentence, the stretches that are tried without.
_MOST_TRIALS = 4


class Support(NamedTuple):
    """A number from 0 to 1 and, if it is low, the spans of the second text that are at fault."""

    value: float
    spans: list[Span]


class _Reading:
    """A cleaned text, with its content words and its values."""

    def __init__(self, analysis: Analysis) -> None:
        self.written = written_form(analysis.tokens)
        self.values = read_values(self.written, analysis.language)
        tokens = [(analysis.tokens[word.token], word.lemma) for word in analysis.words]
        self._words = sorted(((t.start, t.end), {lemma, t.text.lower()}) for t, lemma in tokens)

    def text(self, spans: Iterable[Span]) -> str:
        return " ".join(self.written[start:end] for start, end in spans)

    def words(self, sentence: Span) -> list[tuple[Span, set[str]]]:
        """List each content word's span, with its lemma and its form."""
        return [word for word in self._words if _is_within(word[0], sentence)]


class _Source(_Reading):
    """The first text."""

    def __init__(self, analysis: Analysis, sentences: list[Span]) -> None:
        super().__init__(analysis)
        self.forms = {
            s: {form for _, spellings in self.words(s) for form in spellings} for s in sentences
        }
        self.grams = set().union(*grams(self.written))
        self.readings = {reading for value in self.values for reading in value.readings}

    def wordings(self, summary: _Reading, sentence: Span) -> dict[Span, str]:
        """Put a sentence's values in this text's words, as a judge cannot tell 1 g from 1000 mg."""
        found = {}
        for value in (value for value in summary.values if _is_within(value.span, sentence)):
            readings = set(value.readings)
            equal = [
                self.text([held.span]) for held in self.values if readings & set(held.readings)
            ]
            if equal and summary.text([value.span]) not in equal:
                found[value.span] = equal[0]
        return found

    def premises(self, words: list[set[str]], aligned: list[Span]) -> list[list[Span]]:
        """Choose what the judge reads, as a whole article would drown the sentence that matters.

        These are the sentence with the most of the words, that with the one which adds the most,
        and the sentences that were aligned with the claim.
        """
        if not self.forms:
            return [[]]
        first = max(self.forms, key=lambda s: _count(words, self.forms[s]))
        second = max(
            self.forms,
            key=lambda s: (
                s != first,
                _count(words, self.forms[s] | self.forms[first]),
                _count(words, self.forms[s]),
            ),
        )
        return [[first], sorted({first, second}), aligned or [first]]


def supports(
    claims: Sequence[Claim], first: Analysis, second: Analysis, judges: Sequence[Judge]
) -> list[Support | None]:
    """Give each claim the support of its weakest sentence in the second text, if it has any.

    The judges are entailment models.
    """
    if not judges:
        return [None] * len(claims)
    summary = _Reading(second)
    source = _Source(first, sorted(s for claim in claims for s in claim.first))
    found = [
        [_support(source, summary, s, claim, judges) for s in claim.second if summary.text([s])]
        for claim in claims
    ]
    return [
        Support(min(s.value for s in each), [span for s in each for span in s.spans])
        if each
        else None
        for each in found
    ]


def _support(
    source: _Source, summary: _Reading, sentence: Span, claim: Claim, judges: Sequence[Judge]
) -> Support:
    wordings = source.wordings(summary, sentence)
    hypothesis = edited(summary.written, [sentence], {}, wordings)
    if any(source.text([part]) == hypothesis for part in source.forms):
        return Support(1.0, [])
    premises = source.premises([forms for _, forms in summary.words(sentence)], claim.first)
    follows = entailment([(source.text(spans), hypothesis) for spans in premises], judges)[0]
    premise, best = premises[follows.argmax()], float(follows.max())
    # Squaring the odds takes a sure answer near 1 again, which softening had brought to 0.8.
    value = best**2 / (best**2 + (1 - best) ** 2)
    shares = [len(part & source.grams) / len(part) for part in grams(hypothesis) if part]
    value *= 1 - _WORDING * (1 - float(np.mean(shares or [0])))
    if faults := [
        span for span in _sure_faults(source, summary, claim) if _is_within(span, sentence)
    ]:
        return Support(value * _OVERRULED, sorted(set(faults)))
    if value >= SUPPORTED:
        return Support(value, [])
    stretches = _suspects(source, summary, sentence, claim, premise)[:_MOST_TRIALS]
    if len(stretches) > 1:
        without = [edited(summary.written, [sentence], {span: ""}, wordings) for span in stretches]
        gains = entailment([(source.text(premise), it) for it in without], judges)[0] - best
        # If no one stretch explains the fault, they are all to blame.
        if best + gains.max() >= SUPPORTED:
            stretches = [stretches[k] for k in np.flatnonzero(gains >= gains.max() / 2)]
    return Support(value, sorted(stretches))


def _sure_faults(source: _Source, summary: _Reading, claim: Claim) -> Iterator[Span]:
    """Find what the judge lets through: values that the source has nowhere, and swaps."""
    for value in summary.values:
        # The source may write the same number in pieces, as in "3, 800".
        is_spelt = value.kind != "literal" and grams(summary.text([value.span]))[0] <= source.grams
        if source.readings.isdisjoint(value.readings) and not is_spelt:
            yield value.span
    # Where a summary leaves words out, those that remain may only seem to have traded places.
    if all(change.second for change in claim.changes):
        yield from (c.second for c in claim.changes if c.second and _SWAPS.intersection(c.terms))


def _suspects(
    source: _Source, summary: _Reading, sentence: Span, claim: Claim, premise: list[Span]
) -> list[Span]:
    """List the stretches that the premise lacks, the longest first; or else the differences."""
    known = set().union(*(source.forms[part] for part in premise))
    excused = [span for _, span in claim.rewordings]
    excused += [change.second for change in claim.changes if change.harmless and change.second]

    def is_new(word: tuple[Span, set[str]]) -> bool:
        return known.isdisjoint(word[1]) and not any(_is_within(word[0], it) for it in excused)

    runs = [list(run) for new, run in groupby(summary.words(sentence), is_new) if new]
    stretches = [(run[0][0][0], run[-1][0][1]) for run in runs]
    # A denial or a swap needs no new word.
    changed = [
        (change.second, not {"negation", *_SWAPS}.isdisjoint(change.terms))
        for change in claim.changes
        if change.second and not change.harmless and _is_within(change.second, sentence)
    ]
    sure = [span for span, is_sure in changed if is_sure]
    stretches = [span for span in stretches if not any(_is_within(span, it) for it in sure)]
    stretches.sort(key=lambda span: span[0] - span[1])
    return [*sure, *stretches] or [span for span, _ in changed] or [sentence]


def _is_within(span: Span, outer: Span) -> bool:
    return outer[0] <= span[0] < outer[1]


def _count(words: list[set[str]], forms: set[str]) -> int:
    return sum(not forms.isdisjoint(word) for word in words)
