"""Cut and splice a parse, keeping it a tree."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from symss_opt.syntax.structures import Token


class Splice(NamedTuple):
    """New tokens for a run of old ones. The first takes the run's place, and heads the others."""

    start: int
    stop: int
    tokens: Sequence[Token] = ()


def spliced(tokens: Sequence[Token], splices: Sequence[Splice]) -> list[Token]:
    """Apply splices that are in order and do not overlap. An empty ``dep`` keeps the old one."""
    result: list[Token] = []
    #: For each old token that lives on, its new position; and the reverse for those that lead.
    place: dict[int, int] = {}
    source: dict[int, int] = {}
    done = 0
    for start, stop, new in [*splices, Splice(len(tokens), len(tokens))]:
        for i in range(done, start):
            place[i], source[len(result)] = len(result), i
            result.append(tokens[i])
        if new:
            top = min(range(start, stop), key=lambda i: _depth(tokens, i))
            place |= dict.fromkeys(range(start, stop), len(result))
            source[len(result)] = top
            followers = [token._replace(head=len(result)) for token in new[1:]]
            result += [new[0]._replace(dep=new[0].dep or tokens[top].dep), *followers]
        done = stop
    for position, i in source.items():
        head = tokens[i].head
        while head not in place and tokens[head].head != head:
            head = tokens[head].head
        result[position] = _attached(result[position], position, place.get(head, position))
    return result


def selected(tokens: Sequence[Token], kept: Iterable[int]) -> list[Token]:
    """Keep some tokens; one that loses its head becomes a root."""
    place = {i: position for position, i in enumerate(kept)}
    return [_attached(tokens[i], at, place.get(tokens[i].head, at)) for i, at in place.items()]


def _attached(token: Token, position: int, head: int) -> Token:
    return token._replace(head=head, dep="ROOT" if head == position else token.dep)


def _depth(tokens: Sequence[Token], i: int) -> int:
    depth = 0
    while tokens[i].head != i:
        i, depth = tokens[i].head, depth + 1
    return depth
