"""A custom word measure, held to the same promises as ours."""

import inspect
import math
from collections.abc import Callable

from symss_opt.lexicon.words import Query, listed_form

CustomMeasure = Callable[..., float]


def with_pos(measure: CustomMeasure) -> CustomMeasure:
    """Let a measure of two words alone, as word embeddings offer, be called with three values."""
    try:
        inspect.signature(measure).bind("word_a", "word_b", "pos")
    except (TypeError, ValueError):
        return lambda word_a, word_b, _: measure(word_a, word_b)
    return measure


def custom_similarity(measure: CustomMeasure, a: Query, b: Query) -> float:
    """Ask the measure, always in the same order so that the result is symmetric."""
    if listed_form(a[0], a[2]) == listed_form(b[0], b[2]):
        return 1.0
    (first, pos, _), (second, *_) = sorted([a, b])
    value = measure(first, second, pos)
    try:
        # NLTK's measures give None for words that they cannot compare.
        number = math.nan if value is None else float(value)
    except (TypeError, ValueError):
        raise TypeError(
            f"The word measure gave {value!r} for {first!r} and {second!r}. Return a number."
        ) from None
    return 0.0 if math.isnan(number) else min(max(number, 0.0), 1.0)
