"""Function words and symbols that stand in one place in the two texts, and differ."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import NamedTuple

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.nodes import Side
from symss_opt.syntax.structures import Span

#: Gives what a token counts as, or None if it does not count.
Reader = Callable[[Side, int], str | None]

#: Beyond this many pairings, marks are only counted, which keeps the work linear.
_MOST_PAIRINGS = 10_000


class Mark(NamedTuple):
    """A token, and the numbers of the nodes before and after it."""

    word: str
    span: Span
    before: int
    after: int


def marks_of(side: Side, words: Collection[str], read: Reader | None = None) -> list[Mark]:
    """List the tokens that are among the words; if ``read`` is given, as it reads them."""
    starts = side.starts
    return [
        Mark(word, side.span(i, i), bisect_left(starts, i) - 1, bisect_right(starts, i))
        for i, token in enumerate(side.tokens)
        if token in words and (word := read(side, i) if read else token)
    ]


def unanswered(view: Alignment, a: list[Mark], b: list[Mark]) -> tuple[list[Mark], list[Mark]]:
    """Take away the marks that both texts have, those in the same place first."""
    if len(a) * len(b) > _MOST_PAIRINGS:
        return _surplus(a, b), _surplus(b, a)
    a, b = list(a), list(b)

    @cache
    def has_rival(x: Mark) -> bool:
        return any(closeness(view, x, y) == 2 for y in b)

    for agree in (
        lambda x, y: x.word == y.word and closeness(view, x, y) == 2,
        lambda x, y: _are_converse(view, x, y),
        lambda x, y: x.word == y.word and closeness(view, x, y),
        lambda x, y: x.word == y.word and not has_rival(x),
    ):
        for x in list(a):
            if y := next((y for y in b if agree(x, y)), None):
                a.remove(x)
                b.remove(y)
    return a, b


def _surplus(marks: list[Mark], other: list[Mark]) -> list[Mark]:
    spare = Counter(x.word for x in marks) - Counter(y.word for y in other)
    return [x for word, n in spare.items() for x in [y for y in marks if y.word == word][-n:]]


def rivals(
    view: Alignment, a: list[Mark], b: list[Mark], are_opposed: Callable[[str, str], bool]
) -> Iterator[tuple[Mark, Mark]]:
    """Pair the opposed marks that stand beside the same word."""
    first, second = Counter(x.word for x in a), Counter(y.word for y in b)
    if any(are_opposed(x, y) for x in first for y in second) and first != second:
        a, b = unanswered(view, a, b)
        beside, taken = defaultdict(list), set()
        for k, y in enumerate(b):
            beside[y.before].append(k)
            beside[y.after].append(k)
        for x in a:
            ends = (view.shared[i] for i in (x.before, x.after) if i in view.shared)
            free = (k for j in ends for k in beside[j] if k not in taken)
            if opposed := [k for k in free if are_opposed(x.word, b[k].word)]:
                taken.add(min(opposed))
                yield x, b[min(opposed)]


def closeness(view: Alignment, x: Mark, y: Mark) -> int:
    """Count the shared words that stand directly before or after both marks."""
    return len({view.shared.get(x.before), view.shared.get(x.after)} & {y.before, y.after})


def _are_converse(view: Alignment, x: Mark, y: Mark) -> bool:
    """Recognise "A over B" in "B under A"."""
    if not view.meaning.are_converse(x.word, y.word):
        return False
    after = [view.shared[i] for i in range(x.after, x.after + 3) if i in view.shared]
    return bool(after) and after[0] < y.after
