"""Phrases that carry their own sign of what they are, and so may move within their clause."""

from symss_opt.features.aligned.nodes import Node, Side
from symss_opt.verdict.tokens import Segment, Tokens, is_date, segments_of

_SETTINGS = ("adverbial", "nested")


def drop_adverbials(a: Tokens, b: Tokens) -> None:
    """Pass over each such phrase that both texts have in one clause, wherever it stands there."""
    free = [segment for segment in segments_of(a, b) if _may_move(a, b, segment)]
    if sum(map(len, free)) < len(a.kept):
        a.drop({i for segment in free for i in segment})
        b.drop({a.partners[i] for segment in free for i in segment})


def _may_move(a: Tokens, b: Tokens, segment: Segment) -> bool:
    other = [a.partners[i] for i in segment]
    head, twin = _head(a, segment), _head(b, other)
    rest = [i for i in a.kept if not segment[0] <= i <= segment[-1]]
    # With one clause there is none other to move to, and one parse will do.
    if sum(map(a.is_verb, rest)) > 1:
        if not (head and twin) or a.partners.get(_verb_above(a, head)) != _verb_above(b, twin):
            return False
    elif not (head or twin):
        return False
    language, form = a.side.language, a.forms[segment[0]]
    opens = segment[0] == a.kept[0] or other[0] == b.kept[0]
    for i in (i for i in rest if (i < segment[0]) != (a.partners[i] < other[0])):
        # Two phrases of one kind keep their order, and each item of a list keeps its own.
        if a.forms[i] == form and _opens_time(a, i) == _opens_time(a, segment[0]):
            return False
        if a.forms[i] in language.meaning.and_or and not opens:
            return False
        # "Really not" is not "not really".
        if a.forms[i] in language.grammar.negators and len(segment) == 1:
            return False
    # The phrases that follow it must keep their nouns too.
    following = a.beside(segment[-1])[1], b.partners.get(b.beside(other[-1])[1], -1)
    return not any(is_reattached(a, b, i) for i in (segment[0], *following) if i in a.partners)


def _head(this: Tokens, segment: Segment) -> Node | None:
    """Find the head of a run that is a whole phrase of time, place or the like, or several."""
    side, first, inside = this.side, this.side.parse[segment[0]], set(segment)
    heads = []
    for i, node in this.nodes.items():
        for index, relation, marker in node.slots:
            is_within = side.nodes[index].word.token in inside
            if i in inside and not is_within:
                if (
                    relation not in (*_SETTINGS, "clause")
                    or marker == side.language.grammar.of_word
                ):
                    return None
                heads.append((node, relation, marker))
            is_loose = relation == "subject" or _is_setting(side, relation, marker)
            if is_within and i not in inside and i in this.forms and not is_loose:
                return None
    if not heads or segment[-1] not in this.nodes or not all(marker for _, _, marker in heads[1:]):
        return None
    head, relation, marker = heads[0]
    if this.forms[segment[0]] in side.language.harmless.focus_words:
        return None
    if marker:
        return head if first.tag in ("IN", "TO", "WRB") or first.dep == "advmod" else None
    is_adverb = relation == "adverbial" and (head.word.pos == "r" or _is_time(this, head))
    return head if is_adverb and len(heads) == 1 else None


def _is_setting(side: Side, relation: str, marker: str) -> bool:
    """Recognise the link of a phrase that a parser may hang from a noun or from the verb."""
    return relation in _SETTINGS and marker not in ("", side.language.grammar.of_word)


def _verb_above(this: Tokens, node: Node) -> int:
    """Climb from a node to the verb of the clause that it is part of, or as far as links go."""
    for _ in this.nodes:
        if not node.slots:
            break
        index = next((slot for slot in node.slots if slot[1] != "conjunct"), node.slots[0])[0]
        if (node := this.side.nodes[index]).word.role == "verb":
            break
    return node.word.token


def is_reattached(a: Tokens, b: Tokens, i: int) -> bool:
    """Say whether a preposition or an adverb may belong to one word here and to another there.

    A time, a "from" or a "to" is taken to belong to the verb, if it stays on one side of that.
    """
    j = a.partners[i]
    # "He died happily" is not "happily, he died".
    if a.forms[i].endswith(a.side.language.harmless.manner_endings):
        places = (a, i, b.beside(j)[0]), (b, j, a.beside(i)[0])
        return any(before == -1 and any(map(this.is_verb, range(k))) for this, k, before in places)
    first, second = _noun_before(a, i), _noun_before(b, j)
    if "IN" not in (a.side.parse[i].tag, b.side.parse[j].tag):
        return False
    if first is None or second is None:
        # "Cancel the meeting on Monday" says which meeting, and not when to cancel it.
        is_fronted = -1 in (a.beside(i)[0], b.beside(j)[0]) and (
            any(a.objects_of(i)) or any(b.objects_of(j))
        )
        return first != second and is_fronted and _is_command(a if first is not None else b)
    if a.partners.get(first) == second:
        return False
    if a.forms[i] == a.side.language.grammar.of_word or not (noun := next(a.objects_of(i), None)):
        return a.forms[i] != a.side.language.grammar.of_word and any(b.objects_of(j))
    verb = _verb_above(a, noun)
    is_free = _is_time(a, noun) or a.forms[i] in a.side.language.harmless.directions
    # A passive leaves another noun before a phrase that both parses give to the verb.
    if verb in a.seams:
        is_free |= all(node.word.role != "other" for node in (noun, *b.objects_of(j)))
    return not is_free or (i < verb) != (j < a.partners.get(verb, verb))


def _is_command(this: Tokens) -> bool:
    first = this.side.parse[next(iter(this.forms))]
    return first.tag == "VB" or first.feature("Mood") == "Imp"


def _noun_before(this: Tokens, i: int) -> int | None:
    node = this.nodes.get(before := this.beside(i)[0])
    is_noun = node and node.word.pos == "n" and node.kind != "pronoun" and not _is_time(this, node)
    return before if is_noun and i not in this.pauses else None


def _opens_time(this: Tokens, i: int) -> bool:
    return any(_is_time(this, noun) for noun in this.objects_of(i))


def _is_time(this: Tokens, node: Node) -> bool:
    return is_date(node) or node.word.lemma in this.side.language.universal.times
