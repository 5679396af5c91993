"""Cut and splice a parse, keeping it a tree."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from symss_opt.syntax.structures import Token


class Splice(NamedTuple):
    """New tokens for a run of old ones.

    Their heads count from the first of them. The one that is its own head takes the run's place.
    """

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
            at, lead = len(result), next(k for k, token in enumerate(new) if token.head == k)
            place |= dict.fromkeys(range(start, stop), at + lead)
            source[at + lead] = top
            result += [
                token._replace(head=at + token.head, dep=token.dep or tokens[top].dep)
                for token in new
            ]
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
    dep = "ROOT" if head == position else token.dep
    return token if head == token.head and dep == token.dep else token._replace(head=head, dep=dep)


def _depth(tokens: Sequence[Token], i: int) -> int:
    depth = 0
    while tokens[i].head != i:
        i, depth = tokens[i].head, depth + 1
    return depth
