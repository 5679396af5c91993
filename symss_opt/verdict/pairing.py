"""Give every token of a claim its partner in the other text, or a reason to need none."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.units import IMPLIED, Side, Unit
from symss_opt.verdict.forms import are_interchangeable, form_of, is_passive, is_spelt_alike

_STOPS = frozenset({".", "!", "...", "…", ",", ";", ":", "-", "–", "—", "--"})
#: Shorter parts are prefixes, which a hyphen can give another meaning: "re-sign".
_SHORTEST_PART = 3


@dataclass
class Tokens:
    """One side of a claim: the tokens that count, in order, and their partners."""

    side: Side
    kept: list[int] = field(default_factory=list)
    partners: dict[int, int] = field(default_factory=dict)
    #: The tokens before which a mark, or a word of grammar alone, has been passed over.
    pauses: set[int] = field(default_factory=set)
    seams: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.units = {unit.word.token: unit for unit in self.side.units}
        is_paused = False
        for i in range(len(self.side.tokens)):
            if _is_pause(self.side, i):
                is_paused |= bool(self.kept) and not _is_hyphen(self.side, i)
            elif not self._is_void(i):
                self.kept.append(i)
                self.pauses |= {i} if is_paused else set()
                is_paused = False

    def _is_void(self, i: int) -> bool:
        """Recognise an article, and a quotation mark, as what it encloses is compared apart."""
        side, word = self.side, self.side.tokens[i]
        if word == '"':
            return side.tokens.count(word) % 2 == 0
        if (
            word not in side.meaning.articles
            or side.parse[i].tag != "DT"
            or i + 1 == len(side.tokens)
        ):
            return False
        after = side.tokens[i + 1]
        opens_phrase = i + 1 in self.units or after in ('"', *side.language.grammar.currencies)
        # "A few" are more than "few".
        return opens_phrase and after not in side.meaning.degree_words

    def left_over(self) -> list[int]:
        """List the tokens that are not accounted for."""
        return [i for i in self.kept if i not in self.partners]


def _is_pause(side: Side, i: int) -> bool:
    """Tell a mark of prose from the "!" of "5!", the "-" of "x - y" and the "," of "No, thanks"."""
    word = side.tokens[i]
    if word not in _STOPS or i == 0:
        return False
    before, after = side.tokens[i - 1], "".join(side.tokens[i + 1 : i + 2])
    if word in "-–—" or word == "--":
        return (
            len(before) > 1 and before[-1].isalpha() and after[:1].isalpha() or _is_hyphen(side, i)
        )
    if word == "!" and (
        len(before) == 1 and before not in _STOPS or (len(before) == 2 and before.isdigit())
    ):
        return False
    if after[:1].isalnum() and side.parse[i].end == side.parse[i + 1].start:
        return False
    return not (after and before in side.language.grammar.negators)


def _is_hyphen(side: Side, i: int) -> bool:
    near = side.parse[max(i - 1, 0) : i + 2]
    is_tight = len(near) == 3 and all(x.end == y.start for x, y in pairwise(near))
    return side.tokens[i] == "-" and is_tight and near[2].text.isalpha() and len(near[2].text) > 1


def pair_tokens(view: Alignment) -> tuple[Tokens, Tokens]:
    """Pair the content words as they are aligned, and the other tokens by their neighbours."""
    a, b = Tokens(view.a), Tokens(view.b)
    for own, other, turned in ((a, b, view), (b, a, view.turned)):
        _join_compounds(own, other, turned)
    refused: tuple[set[int], set[int]] = (set(), set())
    for i, (j, _, relation) in view.of_a.items():
        x, y = view.a.units[i], view.b.units[j]
        if view.of_b[j].unit != i or relation in ("part", "compound", "repeated"):
            continue
        if are_interchangeable(view.a, x, view.b, y):
            _join(a, x.word.token, b, y.word.token)
        elif x.key == y.key:
            refused[0].add(x.word.token)
            refused[1].add(y.word.token)
    _join_alike(a, b, refused)
    for own, other in ((a, b), (b, a)):
        _drop_grammar(own, other)
    return a, b


def _join(a: Tokens, i: int, b: Tokens, j: int) -> None:
    if is_spelt_alike(a.side, i, b.side, j):
        a.partners[i], b.partners[j] = j, i


def _join_compounds(own: Tokens, other: Tokens, view: Alignment) -> None:
    """Let the last word of "air plane" stand for the two, where the other text has "airplane"."""
    runs = defaultdict(list)
    for i, (j, _, relation) in sorted(view.of_a.items()):
        if relation in ("part", "compound"):
            runs[j].append(view.a.units[i])
    for j, run in runs.items():
        y, last = view.b.units[j], run[-1].word.token
        parts = view.a.show((run[0].span[0], run[-1].span[1])).lower().replace("-", " ").split()
        is_prefixed = 1 < len(parts[0]) < _SHORTEST_PART
        if len(run) > 1 and "".join(parts) == y.text.lower() and not is_prefixed:
            first = run[0].word.token
            own.kept = [i for i in own.kept if not first <= i < last]
            own.pauses |= {last} if first in own.pauses else set()
            own.partners[last], other.partners[y.word.token] = y.word.token, last


def _join_alike(a: Tokens, b: Tokens, refused: tuple[set[int], set[int]]) -> None:
    """Pair equal tokens: those before a pair, those after one, and then any that are left."""
    first, second = a.kept, b.kept
    place = {j: k for k, j in enumerate(second)}

    def try_join(i: int, k: int) -> bool:
        is_free = 0 <= k < len(second) and second[k] not in b.partners and i not in refused[0]
        if (
            is_free
            and second[k] not in refused[1]
            and form_of(a.side, i) == form_of(b.side, second[k])
        ):
            _join(a, i, b, second[k])
        return i in a.partners

    for order, step, edge in ((first[::-1], -1, len(second)), (first, 1, -1)):
        k: int | None = edge
        for i in order:
            if i in a.partners or (k is not None and try_join(i, k + step)):
                k = place.get(a.partners[i])
            else:
                k = k if _is_grammar(a, i) else None
    waiting = defaultdict(deque)
    for j in b.left_over():
        waiting[form_of(b.side, j)].append(place[j])
    for i in a.left_over():
        if (queue := waiting[form_of(a.side, i)]) and not _is_helper(a, i):
            try_join(i, queue.popleft())


def _drop_grammar(own: Tokens, other: Tokens) -> None:
    """Pass over the words that a passive or the like brings. The links must then bear that out."""
    dropped = {i for i in own.left_over() if _is_grammar(own, i) or _is_idle_mark(own, i, other)}
    turned = {
        i
        for i, unit in own.units.items()
        if (twin := other.units.get(own.partners.get(i, -1)))
        and unit.word.pos == "v"
        and is_passive(own.side, unit) != is_passive(other.side, twin)
    }
    kept, is_seam = [], False
    for i in own.kept:
        if i in dropped:
            is_seam |= not (_is_helper(own, i) or own.side.tokens[i] == "?")
            is_seam |= i in own.pauses
        else:
            own.seams |= {i} if is_seam or i in turned else set()
            kept.append(i)
            is_seam = i in turned
    own.kept = kept


def _is_helper(own: Tokens, i: int) -> bool:
    """Recognise the "is", "has" or "does" of a verb whose tense has been found to agree."""
    token = own.side.parse[i]
    is_auxiliary = token.dep in ("aux", "auxpass") and token.tag[:2] == "VB" and token.head > i
    is_known = token.lemma in own.side.language.universal.auxiliaries or token.text[0] in "'’"
    verb = own.units.get(token.head)
    is_checked = verb is not None and verb.word.pos == "v" and token.head in own.partners
    return is_auxiliary and is_known and is_checked and i in own.side.helpers(own.units[token.head])


def _is_grammar(own: Tokens, i: int) -> bool:
    """Recognise a word that only shows a link, which can be shown in other ways."""
    side, token = own.side, own.side.parse[i]
    grammar, universal = side.language.grammar, side.language.universal
    if i in own.units:
        return token.morph == IMPLIED
    if _is_helper(own, i) or token.tag == "POS" or token.dep == "expl":
        return True
    if token.lemma in grammar.complementisers and token.dep == "mark":
        return True
    if token.lemma in grammar.relative_pronouns and side.parse[token.head].dep == "relcl":
        return token.dep != "poss"
    relations = {relation for unit in object_of(own, i) for _, relation, _ in unit.slots}
    return (
        (token.lemma == grammar.of_word and bool(relations))
        or (token.lemma in universal.agent_markers and "subject" in relations)
        or (token.lemma in grammar.dative_verbs and "recipient" in relations)
        or (token.lemma in universal.object_markers and "object" in relations)
    )


def object_of(own: Tokens, i: int) -> Iterator[Unit]:
    """Yield the word that a preposition governs, if there is one."""
    for k, token in enumerate(own.side.parse[i + 1 : i + 20], i + 1):
        if token.head == i and token.dep == "pobj" and k in own.units:
            yield own.units[k]


def _is_idle_mark(own: Tokens, i: int, other: Tokens) -> bool:
    """Recognise the "?" of a text whose first words ask already, or only seem to."""
    side, meaning = own.side, own.side.meaning
    if side.tokens[i] != "?" or any(t[0].isalnum() for t in side.tokens[i:]):
        return False
    first = side.parse[0]
    is_request = side.source.written.lower().partition(" ")[0] in meaning.request_openers
    is_inverted = first.lemma in meaning.inverting_verbs and first.tag != "VB"
    return (
        is_request
        or is_inverted
        or first.lemma in meaning.question_words
        or i - 1 in own.partners
        and "?" in other.side.tokens[-2:]
    )
