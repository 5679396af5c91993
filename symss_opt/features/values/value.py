"""A value, and when two are equal or in conflict."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from symss_opt.syntax.structures import Span

Kind = Literal["number", "measure", "date", "weekday", "time", "code", "literal", "field"]
#: A value apart from its place: the kind, the magnitude and the dimension.
Reading = tuple[Kind, Hashable, str]


class Value(NamedTuple):
    """Something that is read once and compared exactly.

    Values of one ``dimension`` can be set against each other: two masses, two days of a month
    with no year, two paths. ``others`` are further readings, as "5m" is a length or five million.
    """

    kind: Kind
    magnitude: Hashable
    dimension: str
    span: Span
    others: tuple[Reading, ...] = ()
    #: For a measure, pint's name of the unit that it is written in.
    unit: str = ""

    @property
    def readings(self) -> tuple[Reading, ...]:
        """All that it may stand for, the likeliest first."""
        return ((self.kind, self.magnitude, self.dimension), *self.others)


class Pairing(NamedTuple):
    """The values of two texts: those that are equal, and the rest of each."""

    equal: list[tuple[Value, Value]]
    first: list[Value]
    second: list[Value]


def pair_values(first: Sequence[Value], second: Sequence[Value]) -> Pairing:
    """Give each value the first equal one that is still free."""
    holders: dict[Reading, list[int]] = {}
    for j in reversed(range(len(second))):
        for reading in second[j].readings:
            holders.setdefault(reading, []).append(j)
    free = dict(enumerate(second))
    equal, rest = [], []
    for value in first:
        for waiting in (holders.get(reading, []) for reading in value.readings):
            while waiting and waiting[-1] not in free:
                waiting.pop()
            if waiting:
                equal.append((value, free.pop(waiting.pop())))
                break
        else:
            rest.append(value)
    return Pairing(equal, rest, list(free.values()))
