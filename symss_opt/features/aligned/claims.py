"""Find which sentences of one text answer to which of the other, in any order and any split."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

import numpy as np
from scipy.optimize import linear_sum_assignment

from symss_opt.features.aligned.units import Side, Unit

#: The numbers of some sentences of each text, which make one claim; one list may be empty.
Group = tuple[list[int], list[int]]

#: A word is looked for in so many sentences around its own place, which keeps the work linear.
_WINDOW = 24
#: Among equally good partners, a sentence prefers the one in its own place.
_ORDER_BONUS = 0.02
#: Two sentences with less than this share of their mass in common are no pair of first choice.
_LEAST_PAIR = 0.25
#: A sentence joins a claim if that explains this share of its mass, and so many of its words.
_LEAST_JOIN, _FEWEST_WORDS = 0.4, 2


def group_sentences(a: list[Side], b: list[Side]) -> list[Group]:
    """Pair the sentences one to one, join those that were split or merged, and pair the rest."""
    sentences = [*a, *b]
    texts = range(len(a)), range(len(a), len(sentences))
    units = {number: side.units for number, side in enumerate(sentences)}
    found = _found(units, *texts)
    likeness = np.zeros((len(a), len(b)))
    for (s, t), twins in found.items():
        share = _mass(twins) / (sentences[s].mass + sentences[t].mass)
        likeness[min(s, t), max(s, t) - len(a)] += share
    drift = np.subtract.outer(np.linspace(0, 1, len(a)), np.linspace(0, 1, len(b)))
    gain = likeness**2 - _ORDER_BONUS * abs(drift)
    groups = {number: [number] for number in units}
    for row, column in zip(*linear_sum_assignment(gain, maximize=True), strict=True):
        if likeness[row, column] >= _LEAST_PAIR:
            s, t = int(row), int(column) + len(a)
            _merge(groups, s, t)
            units[s], units[t] = _rest(units[s], units[t]), _rest(units[t], units[s])
    spare = _found(units, *texts)
    for s, t in sorted(spare, key=lambda pair: -_mass(spare[pair]) / sentences[pair[0]].mass):
        rest = _rest(units[s], units[t])
        n_words = len(units[s]) - len(rest)
        explained = (_mass(units[s]) - _mass(rest)) / sentences[s].mass
        if explained >= _LEAST_JOIN and n_words >= min(_FEWEST_WORDS, len(sentences[s].units)):
            _merge(groups, s, t)
            units[s], units[t] = rest, _rest(units[t], units[s])
    # "Plants need water" is all within "plants need light and water", though its verb is taken.
    for (s, t), twins in found.items():
        if len(groups[s]) == 1 and _is_within(sentences[s], twins):
            _merge(groups, s, t)
    rows, columns = ([s for s in text if len(groups[s]) == 1] for text in texts)
    chosen = linear_sum_assignment(gain[rows][:, [t - len(a) for t in columns]], maximize=True)
    for row, column in zip(*chosen, strict=True):
        _merge(groups, rows[row], columns[column])
    distinct = sorted({id(group): sorted(group) for group in groups.values()}.values())
    return [
        ([s for s in group if s < len(a)], [s - len(a) for s in group if s >= len(a)])
        for group in distinct
    ]


def _is_within(sentence: Side, twins: list[Unit]) -> bool:
    own, found = (
        [unit for unit in part if unit.kind != "pronoun"] for part in (sentence.units, twins)
    )
    return len(own) == len(found) >= _FEWEST_WORDS


def _handles(unit: Unit) -> Iterable[Hashable]:
    """Return what a unit has in common with the same word, and with a synonym."""
    return (("word", unit.key), *(unit.lexeme.main_senses if unit.kind == "common" else ()))


def _found(
    units: dict[int, list[Unit]], first: range, second: range
) -> dict[tuple[int, int], list[Unit]]:
    """For two sentences of different texts, list the units of one that the other also has."""
    handles = {s: [set(_handles(unit)) for unit in own] for s, own in units.items()}
    held = {s: set().union(*own) for s, own in handles.items()}
    pairs = set()
    for own, others in ((first, second), (second, first)):
        holders = defaultdict(list)
        for t in others:
            for handle in held[t]:
                holders[handle].append(t)
        for s in own:
            place = others.start + (s - own.start) * len(others) / len(own)
            for handle in held[s]:
                start = max(bisect_left(holders[handle], place) - _WINDOW // 2, 0)
                for t in holders[handle][start : start + _WINDOW]:
                    pairs |= {(s, t), (t, s)}
    return {
        (s, t): [
            u for u, own in zip(units[s], handles[s], strict=True) if not held[t].isdisjoint(own)
        ]
        for s, t in sorted(pairs)
    }


def _rest(units: list[Unit], others: list[Unit]) -> list[Unit]:
    """Return the units that are left when each of the others has taken one like itself."""
    supply = Counter(handle for unit in others for handle in _handles(unit))
    rest = []
    for unit in units:
        if any(supply[handle] > 0 for handle in _handles(unit)):
            supply.subtract(_handles(unit))
        else:
            rest.append(unit)
    return rest


def _mass(units: list[Unit]) -> float:
    return sum([unit.mass for unit in units])


def _merge(groups: dict[int, list[int]], s: int, t: int) -> None:
    if groups[s] is not groups[t]:
        groups[s] += groups[t]
        groups |= dict.fromkeys(groups[t], groups[s])
