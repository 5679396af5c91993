"""Phrases that carry their own sign of what they are, and so may move within their clause."""

from itertools import pairwise

from symss_opt.features.aligned.units import Side, Unit
from symss_opt.verdict.tokens import Run, Tokens, runs_of

_OWN_PLACE = ("adverbial", "nested", "clause")
_YEARS = range(1000, 2200)


def drop_adverbials(a: Tokens, b: Tokens) -> None:
    """Pass over each such phrase that both texts have in one clause, wherever it stands there."""
    free = [run for run in runs_of(a, b) if _may_move(a, b, run)]
    if sum(map(len, free)) < len(a.kept):
        a.drop({i for run in free for i in run})
        b.drop({a.partners[i] for run in free for i in run})


def _may_move(a: Tokens, b: Tokens, run: Run) -> bool:
    other = [a.partners[i] for i in run]
    if not ((head := _head(a, run)) and (twin := _head(b, other))):
        return False
    verbs = _verb_above(a.side, head), _verb_above(b.side, twin)
    n_verbs = sum(
        [unit.word.role == "verb" for i, unit in a.units.items() if i in a.kept and i not in run]
    )
    if n_verbs > 1 and a.partners.get(verbs[0]) != verbs[1]:
        return False
    jumped = [i for i in a.kept if (i < run[0]) != (a.partners[i] < other[0]) and i not in run]
    opens = run[0] == a.kept[0] or other[0] == b.kept[0]
    for i in jumped:
        # Two phrases of one kind keep their order, and each item of a list keeps its own.
        is_alike = a.forms[i] == a.forms[run[0]]
        if is_alike and any(_is_time(a, noun) == _is_time(a, head) for noun in a.objects_of(i)):
            return False
        if (
            (a.forms[i] in a.side.meaning.and_or and not opens)
            or a.forms[i] in a.side.language.grammar.negators
            and len(run) == 1
        ):
            return False
    return not is_reattached(a, b, run[0])


def _head(own: Tokens, run: Run) -> Unit | None:
    """Find the head of a run that is a whole phrase of time, place or the like, or several."""
    side, first = own.side, own.side.parse[run[0]]
    harmless, inside = side.language.harmless, set(run)
    heads = []
    for i, unit in own.units.items():
        for index, relation, marker in unit.slots:
            is_within = side.units[index].word.token in inside
            if i in inside and not is_within:
                if relation not in _OWN_PLACE or marker == side.language.grammar.of_word:
                    return None
                heads.append((unit, marker))
            elif i in own.forms and i not in inside and is_within and relation != "subject":
                if not is_setting(side, relation, marker):
                    return None
    if not heads or own.forms[run[0]] in harmless.focus_words:
        return None
    head, marker = heads[0]
    is_marked = bool(marker) and (first.tag in ("IN", "TO", "WRB") or first.dep == "advmod")
    is_bare = len(heads) == 1 and (head.word.pos == "r" or _is_time(own, head))
    is_bare &= head.slots[0][1] == "adverbial" and not marker
    is_governed = all(k for unit, k in heads[1:]) and run[-1] in own.units
    return head if (is_marked or is_bare) and is_governed else None


def is_setting(side: Side, relation: str, marker: str) -> bool:
    """Recognise the link of a phrase that a parser may hang from a noun or from the verb."""
    return relation in _OWN_PLACE[:2] and marker not in ("", side.language.grammar.of_word)


def _verb_above(side: Side, unit: Unit) -> int:
    """Climb from a unit to the verb of the clause that it is part of, or as far as links go."""
    for _ in side.units:
        if not unit.slots:
            break
        unit = side.units[next((s for s in unit.slots if s[1] != "conjunct"), unit.slots[0])[0]]
        if unit.word.role == "verb":
            break
    return unit.word.token


def is_reattached(a: Tokens, b: Tokens, i: int) -> bool:
    """Say whether a preposition follows one noun here and another there, and may belong to each.

    A time, a "from" or a "to" is taken to belong to the verb, if it stays on one side of that.
    """
    j = a.partners[i]
    first, second = _noun_before(a, i), _noun_before(b, j)
    if first is None or second is None or a.partners.get(first) == second:
        return False
    for noun in a.objects_of(i):
        verb = _verb_above(a.side, noun)
        is_free = _is_time(a, noun) or a.forms[i] in a.side.language.harmless.directions
        # A passive leaves another noun before a phrase that both parses give to the verb.
        is_free |= (verb in a.seams or a.partners.get(verb) in b.seams) and all(
            unit.word.role == "adverbial" for unit in (noun, *b.objects_of(j))
        )
        has_crossed = (i < verb) != (j < a.partners.get(verb, verb))
        if any(is_setting(a.side, *slot[1:]) for slot in noun.slots):
            return has_crossed or not is_free
    return False


def _noun_before(own: Tokens, i: int) -> int | None:
    before = next((k for k, after in pairwise(own.forms) if after == i), -1)
    unit = own.units.get(before)
    is_noun = unit and unit.word.pos == "n" and unit.kind != "pronoun" and not _is_time(own, unit)
    return before if is_noun and i not in own.pauses else None


def _is_time(own: Tokens, unit: Unit) -> bool:
    is_year = unit.text.isdecimal() and len(unit.text) == 4 and int(unit.text) in _YEARS
    is_dated = unit.value is not None and unit.value.kind in ("date", "weekday", "time")
    return is_year or is_dated or unit.word.lemma in own.side.language.universal.times
