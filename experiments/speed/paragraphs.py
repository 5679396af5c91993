"""How the work grows with the length of a text: a paragraph, or one of a degenerate shape."""

import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial

from experiments.paragraphs import Pair, joined
from experiments.speed.ratio import Ratio, at_most
from symss_opt import explain, read_pairs, similarity

_SHORT, _LONG = 12, 120
#: The longest text that is taken.
_CHARACTERS = 20_000
_SCALE = 10
#: The language, and what each of the two texts repeats. A count takes the place of the braces.
_SHAPES = {
    "one repeated word": ("en", "dog ", "cat "),
    "tiny sentences": ("en", "I ran. ", "We ran. "),
    "tiny Spanish sentences": ("es", "Bebo agua. ", "Bebo vino. "),
    "tags": ("en", "<p>dog ", "<b>dog</b> "),
    "numbers": ("en", "{} kg, ", "{} g, "),
    "commas": ("en", ", ", "a, "),
}


def _seconds(function: Callable[..., object], pairs: list[Pair], n_times: int = 3) -> float:
    """Return the best of some times over all the pairs."""
    times = []
    for _ in range(n_times):
        started = time.process_time()
        for pair in pairs:
            function(*pair)
        times.append(time.process_time() - started)
    return min(times)


def _paragraphs() -> list[Ratio]:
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


def _repeated(patterns: Sequence[str], length: int, start: int) -> Pair:
    """Fill two texts. Each ``start`` gives others, so that no result for a text is remembered."""
    first, second = (
        f"{start} {''.join(map(pattern.format, range(length)))}"[:length] for pattern in patterns
    )
    # The verdict parses a text again if it has trimmed it, which must not fall on one size alone.
    return first.rstrip(), second.rstrip()


def _megabytes(function: Callable[..., object], pair: Pair) -> float:
    """Return the most memory that Python and NumPy take for one call."""
    tracemalloc.start()
    function(*pair)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _degenerate(shape: str, language: str, *patterns: str) -> list[Ratio]:
    """Set the longest texts of a shape against those of a tenth of their length."""
    long = [_repeated(patterns, _CHARACTERS, start) for start in range(3)]
    short = [_repeated(patterns, _CHARACTERS // _SCALE, start) for start in range(3 * _SCALE)]
    ratios = []
    explain(*short[-1], language=language)  # Loads the models.
    for k, function in enumerate((similarity, explain)):
        run = partial(function, language=language)
        one, mean = _seconds(run, [long[k]], 1), _seconds(run, short[k::3], 1) / _SCALE
        name = f"`{function.__name__}` on ten times the text, {shape}: time"
        ratios.append(at_most(name, one / mean, 12, f"{one:.2f} s against {mean:.2f} s"))
    most, least = _megabytes(run, long[2]), _megabytes(run, short[2])
    name = f"`explain` on ten times the text, {shape}: memory"
    return [*ratios, at_most(name, most / least, 12, f"{most:.0f} MB against {least:.1f} MB")]


def measure() -> list[Ratio]:
    """Measure the paragraphs, and then each degenerate shape, in the processor's time."""
    shapes = (_degenerate(shape, *given) for shape, given in _SHAPES.items())
    return [*_paragraphs(), *(ratio for ratios in shapes for ratio in ratios)]
