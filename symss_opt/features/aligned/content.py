"""Differences in how much of their content two texts share, beyond each role's share of it."""

from collections import Counter

import numpy as np

from symss_opt.features.aligned.alignment import SHARED, Alignment
from symss_opt.features.aligned.findings import Findings, saturate
from symss_opt.features.aligned.units import Side

_CORE = ("subject", "verb", "object")
#: The mass of a few ordinary words; one such word has about 6.
FEW_WORDS = 40.0
#: Function words that come and go with voice, dative shift and definiteness.
_FREE = frozenset("a an the by to for am is are was were be been being do does did".split())


def find_content(alignment: Alignment, findings: Findings) -> float:
    """Weigh what each text says that the other does not; return the share that they have alike."""
    a, b = alignment.a, alignment.b
    missing, words, core, core_words = [], [], 0.0, []
    for view in alignment.views():
        lost, unshared = 0.0, []
        for i, unit in enumerate(view.a.units):
            gap = 1 - view.of_a[i].similarity if i in view.of_a else 1.0
            if gap:
                lost += unit.mass * gap
                is_core = unit.word.is_head and unit.word.role in _CORE
                core += gap * is_core
                if gap > 1 - SHARED:
                    unshared.append(unit.text)
                    core_words += [unit.text] * is_core
        missing.append(lost)
        words.append(", ".join(unshared))
    lost, total = sum(missing), a.mass + b.mass
    replaced = " / ".join(words) if all(words) else ""
    findings.add("substitution", min(missing[0] / a.mass, missing[1] / b.mass), replaced)
    findings.add("clause_core", saturate(core / 3), ", ".join(core_words))
    sizes = len(a.units), len(b.units)
    evidence = f"{sizes[0]} / {sizes[1]} content words"
    findings.add("length", abs(sizes[0] - sizes[1]) / sum(sizes), evidence)
    if lost:
        # One word in three is a greater difference than four in twelve.
        findings.add("thin_overlap", min(1.0, lost / 5) / (1 + (total - lost) / FEW_WORDS), "")
        known = a.topic is not None and b.topic is not None
        distance = 1 - float(np.einsum("i,i", a.topic, b.topic)) if known else lost / total
        findings.add("topic", distance**2, "")
    first, second = _function_words(a), _function_words(b)
    if first != second:
        first.subtract(second)
        differing = [word for word, count in first.items() if count]
        findings.add(
            "function_words", sum(map(abs, first.values())) / sum(sizes), ", ".join(differing)
        )
    return 1 - lost / total


def _function_words(side: Side) -> Counter[str]:
    content = {unit.word.token for unit in side.units}
    return Counter(
        [
            token
            for position, token in enumerate(side.tokens)
            if position not in content and token.isalpha() and token not in _FREE
        ]
    )
