"""How the work grows with the length of a paragraph."""

import time
from collections.abc import Callable

from experiments.paragraphs import Pair, joined
from experiments.speed.ratio import Ratio, at_most
from symss_opt import explain, read_pairs, similarity

_SHORT, _LONG = 12, 120


def _seconds(function: Callable[[str, str], object], pairs: list[Pair]) -> float:
    """Return the best of three runs over all the pairs."""
    times = []
    for _ in range(3):
        started = time.perf_counter()
        for pair in pairs:
            function(*pair)
        times.append(time.perf_counter() - started)
    return min(times)


def measure() -> list[Ratio]:
    """Time 120 of MRPC's paraphrases as one pair of paragraphs, and as ten."""
    pairs, y = read_pairs("mrpc")
    pool = [pair for pair, same in zip(pairs, y, strict=True) if same][:_LONG]
    short = [joined(pool[start : start + _SHORT]) for start in range(0, _LONG, _SHORT)]
    ratios = []
    for function in (similarity, explain):
        one, mean = _seconds(function, [joined(pool)]), _seconds(function, short) / len(short)
        name = f"`{function.__name__}` on {_LONG} sentences over {_SHORT}"
        ratios.append(at_most(name, one / mean, 13, f"{one:.2f} s against {mean:.2f} s"))
    return ratios
