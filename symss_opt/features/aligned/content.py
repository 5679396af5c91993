"""Differences in how much of their content two texts share, beyond each role's share of it."""

from collections import Counter
from itertools import pairwise

import numpy as np

from symss_opt.features.aligned.alignment import SHARED, Alignment, Partner
from symss_opt.features.aligned.findings import Findings, saturate
from symss_opt.features.aligned.units import Side

_CORE = ("subject", "verb", "object")
_PHRASE_TOKENS = 6
#: The mass of one ordinary word, and of a short sentence.
_WORD_MASS = 5.0
_SENTENCE_MASS = 40.0


def find_content(alignment: Alignment, findings: Findings) -> float:
    """Weigh what each text says that the other does not; return the share that they have alike."""
    a, b = alignment.a, alignment.b
    lost, core, core_words = 0.0, 0.0, []
    for side, partners in ((a, alignment.of_a), (b, alignment.of_b)):
        for i, unit in enumerate(side.units):
            if gap := 1 - partners[i].similarity if i in partners else 1.0:
                lost += unit.mass * gap
                if unit.word.is_head and unit.word.role in _CORE:
                    core += gap
                    core_words += [unit.text] * (gap > 1 - SHARED)
    total = a.mass + b.mass
    if lost:
        stretches = _unshared_stretch(a, alignment.of_a), _unshared_stretch(b, alignment.of_b)
        longest = max(stretches, key=len)
        phrase = " ".join([token for token in longest if token not in ",."])
        findings.add("added_phrase", saturate(len(longest) / _PHRASE_TOKENS), phrase)
        findings.add("clause_core", saturate(core / len(_CORE)), ", ".join(core_words))
        # One word in three is a greater difference than four in twelve.
        thin = min(1.0, lost / _WORD_MASS) / (1 + (total - lost) / _SENTENCE_MASS)
        findings.add("thin_overlap", thin, "")
        findings.add("topic", _topic_distance(a, b, lost / total) ** 2, "")
    sizes = [_size(a, alignment.of_a), _size(b, alignment.of_b)]
    if sizes[0] != sizes[1]:
        longer = "A is longer" if sizes[0] > sizes[1] else "B is longer"
        findings.add("length", abs(sizes[0] - sizes[1]) / sum(sizes), longer)
    if a.function_words != b.function_words:
        counts = Counter(a.function_words)
        counts.subtract(b.function_words)
        differing = ", ".join([word for word, count in counts.items() if count])
        findings.add("function_words", sum(map(abs, counts.values())) / sum(sizes), differing)
    return max(0.0, 1 - lost / total)


def _unshared_stretch(side: Side, partners: dict[int, Partner]) -> list[str]:
    """Find the longest stretch of tokens between shared words that holds an unshared one.

    Unshared words in a row are new information, where scattered ones are a matter of style.
    """
    shared = [i for i, partner in partners.items() if partner.similarity >= SHARED]
    starts = [*[unit.word.token for unit in side.units], len(side.tokens)]
    stretches = [
        side.tokens[starts[before] + 1 if before >= 0 else 0 : starts[after]]
        for before, after in pairwise([-1, *sorted(shared), len(side.units)])
        if after - before > 1
    ]
    return max(stretches, key=len, default=[])


def _size(side: Side, partners: dict[int, Partner]) -> int:
    """Count words, with a compound as one."""
    parts = sum([partner.relation == "part" for partner in partners.values()])
    return len(side.units) - parts + len(side.function_words)


def _topic_distance(a: Side, b: Side, otherwise: float) -> float:
    if a.topic is None or b.topic is None:
        return otherwise
    return 1 - float(np.einsum("i,i", a.topic, b.topic))
