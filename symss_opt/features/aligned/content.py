"""Differences in how much of their content two texts share, beyond each role's share of it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from symss_opt.features.aligned.alignment import SHARED, Alignment
from symss_opt.features.aligned.findings import Finding, both_ways, either, once, saturate
from symss_opt.features.aligned.lexemes import are_rivals
from symss_opt.features.aligned.nodes import Node, are_two_copulas

_CORE = ("subject", "verb", "object")
_PHRASE_TOKENS = 6
#: The mass of one ordinary word, and of a short sentence.
_WORD_MASS = 5.0
_SENTENCE_MASS = 40.0
_WORDS_NAMED = 4


@both_ways
def substitution(view: Alignment) -> Iterator[Finding]:
    """Weigh the words in whose very place the other text has an unlike word."""
    for i, (j, similarity, _) in view.of_a.items():
        if similarity < SHARED:
            x, y = view.a.nodes[i], view.b.nodes[j]
            if x.kind == y.kind == "name" or view.has_same_slot(i, j):
                yield Finding(
                    x.mass * (1 - similarity) / view.mass,
                    either(x.text, y.text),
                    "",
                    x.span,
                    y.span,
                )


def alternative(view: Alignment) -> Iterator[Finding]:
    """Count the words that give way to another of their kind, which rules them out."""
    for i, (j, similarity, relation) in view.of_a.items():
        if similarity >= SHARED or relation != "measured" or view.of_b[j].node != i:
            continue
        x, y = view.a.nodes[i], view.b.nodes[j]
        if _are_rivals(x, y, view.meaning.persons) and (
            view.has_same_slot(i, j) or view.count_same_neighbours([i], [j]) == 2
        ):
            yield Finding(1.0, either(x.text, y.text), "", x.span, y.span)


def _are_rivals(x: Node, y: Node, persons: frozenset[str]) -> bool:
    if are_two_copulas(x, y):
        return True
    if x.kind == y.kind == "pronoun":
        return {x.word.lemma, y.word.lemma} <= persons
    # "Gen." may be short for "General", and "Tim" for "Timothy".
    shorter, longer = sorted((x.text, y.text), key=len)
    if shorter.endswith(".") or (len(shorter) < 5 and longer.startswith(shorter)):
        return False
    if x.kind == y.kind == "name":
        return True
    return {x.kind, y.kind} <= {"name", "common"} and are_rivals(x.lexeme, y.lexeme)


def added_phrase(alignment: Alignment) -> Iterator[Finding]:
    """Measure the longest stretch of tokens between shared words that holds an unshared one.

    Unshared words in a row are new information, where scattered ones are a matter of style.
    """
    stretches = [(view.a, run) for view in alignment.views() for run in _unshared_runs(view)]
    if stretches:
        side, run = max(stretches, key=lambda stretch: len(stretch[1]))
        phrase = side.show(side.span(run[0], run[-1])).strip(",. ")
        yield Finding(saturate(len(run) / _PHRASE_TOKENS), phrase)


def _unshared_runs(view: Alignment) -> Iterator[range]:
    side = view.a
    shared = [i for i, partner in view.of_a.items() if partner.similarity >= SHARED]
    starts = [*side.starts, len(side.tokens)]
    for before, after in pairwise([-1, *sorted(shared), len(side.nodes)]):
        if after - before > 1:
            yield range(starts[before] + 1 if before >= 0 else 0, starts[after])


def clause_core(alignment: Alignment) -> Iterator[Finding]:
    """Count how far the heads of subjects, verbs and objects fall short of their partners."""
    gaps = [
        (1 - view.of_a[i].similarity if i in view.of_a else 1.0, node.text)
        for view in alignment.views()
        for i, node in enumerate(view.a.nodes)
        if node.word.is_head and node.word.role in _CORE
    ]
    if total := sum([gap for gap, _ in gaps]):
        least = min(1 - SHARED, max(gaps)[0])
        named = [text for gap, text in gaps if gap >= least]
        yield Finding(saturate(total / len(_CORE)), ", ".join(named))


def thin_overlap(alignment: Alignment) -> Iterator[Finding]:
    """Count one word in three as a greater difference than four in twelve."""
    if lost := alignment.lost:
        thin = min(1.0, lost / _WORD_MASS) / (1 + (alignment.mass - lost) / _SENTENCE_MASS)
        yield Finding(thin, _most_lost(alignment))


def topic(alignment: Alignment) -> Iterator[Finding]:
    """Measure how far the sums of the two texts' gloss vectors point apart."""
    if alignment.lost:
        a, b = alignment.a.topic, alignment.b.topic
        cosine = alignment.overlap if a is None or b is None else float(np.einsum("i,i", a, b))
        yield Finding((1 - cosine) ** 2, _most_lost(alignment))


@once
def _most_lost(alignment: Alignment) -> str:
    """Name the words that lose the most mass."""
    losses = [
        (node.mass * (1 - view.of_a[i].similarity if i in view.of_a else 1.0), node.text)
        for view in alignment.views()
        for i, node in enumerate(view.a.nodes)
        if node.text
    ]
    most = sorted(losses, reverse=True)[:_WORDS_NAMED]
    return ", ".join([text for loss, text in most if loss >= most[0][0] / 4])


def length(alignment: Alignment) -> Iterator[Finding]:
    """Compare the numbers of words."""
    a, b = _sizes(alignment)
    if a != b:
        yield Finding(abs(a - b) / (a + b), "A is longer" if a > b else "B is longer")


def function_words(alignment: Alignment) -> Iterator[Finding]:
    """Count the prepositions, conjunctions and auxiliaries that one text has more often."""
    if alignment.a.function_words != alignment.b.function_words:
        counts = Counter(alignment.a.function_words)
        counts.subtract(alignment.b.function_words)
        differing = ", ".join([word for word, count in counts.items() if count])
        yield Finding(sum(map(abs, counts.values())) / sum(_sizes(alignment)), differing)


@once
def _sizes(alignment: Alignment) -> list[int]:
    """Count each text's words, with a compound as one."""
    return [
        len(view.a.nodes)
        - sum([partner.relation == "part" for partner in view.of_a.values()])
        + len(view.a.function_words)
        for view in alignment.views()
    ]
