"""Give every token of a claim its partner in the other text, or a reason to need none."""

from collections import defaultdict, deque

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.findings import once
from symss_opt.features.aligned.nodes import IMPLIED, Node
from symss_opt.verdict.forms import are_interchangeable, form_of
from symss_opt.verdict.spare import drop_spare_words, is_helper, shows_link
from symss_opt.verdict.spelling import are_spelt_alike
from symss_opt.verdict.tokens import Tokens


@once
def pair_tokens(view: Alignment) -> tuple[Tokens, Tokens]:
    """Pair the content words as they are aligned, and the other tokens by their neighbours."""
    a, b = Tokens(view.a), Tokens(view.b)
    _join_compounds(a, b, view)
    _join_compounds(b, a, view.turned)
    for i, (j, _, relation) in view.of_a.items():
        if view.of_b[j].node == i and relation not in ("part", "compound", "repeated"):
            _join_words(a, view.a.nodes[i], b, view.b.nodes[j])
    _join_alike(a, b)
    drop_spare_words(a, b)
    return a, b


def _join_words(a: Tokens, x: Node, b: Tokens, y: Node) -> None:
    i, j = x.word.token, y.word.token
    if not (i in a.forms and j in b.forms):
        return
    is_phrase = a.forms[i] != form_of(a.side, i) or b.forms[j] != form_of(b.side, j)
    if x.key == y.key and IMPLIED in (a.side.parse[i].morph, b.side.parse[j].morph):
        a.drop({i})
        b.drop({j})
    elif a.forms[i] == b.forms[j] if is_phrase else are_interchangeable(a.side, x, b.side, y):
        _join(a, i, b, j)
        # The particle is in the verb's lemma, wherever it stands.
        is_one_verb = x.word.lemma.partition("_")[0] == y.word.lemma.partition("_")[0]
        if x.word.pos == y.word.pos == "v" and (x.key == y.key or not is_one_verb):
            a.drop(_particle(a, x))
            b.drop(_particle(b, y))
    elif x.key == y.key:
        # One word in two uses must not be paired again for its letters.
        a.refused.add(i)
        b.refused.add(j)


def _particle(this: Tokens, verb: Node) -> set[int]:
    span = this.side.particle_span(verb)
    if span == verb.span:
        return set()
    return {i for i in this.kept if this.side.span(i, i) == span}


def _join(a: Tokens, i: int, b: Tokens, j: int) -> None:
    if i not in a.refused and j not in b.refused and are_spelt_alike(a.side, i, b.side, j):
        a.partners[i], b.partners[j] = j, i


def _join_compounds(this: Tokens, other: Tokens, view: Alignment) -> None:
    """Let the last word of "air plane" stand for the two, where the other text has "airplane"."""
    runs = defaultdict(list)
    for i, (j, _, relation) in sorted(view.of_a.items()):
        if relation in ("part", "compound"):
            runs[j].append(view.a.nodes[i])
    for j, run in runs.items():
        whole, first, last = view.b.nodes[j], run[0].word.token, run[-1].word.token
        parts = view.a.show((run[0].span[0], run[-1].span[1])).lower().replace("-", " ").split()
        # A hyphen can give a prefix another meaning: "re-sign".
        is_spacing = len(run) > 1 and "".join(parts) == whole.text.lower() and len(parts[0]) != 2
        initials = "".join([part[0] for part in parts]).upper()
        is_initials = initials == whole.text.replace(".", "") and all(
            len(run) > 2 or node.text.istitle() for node in run
        )
        if (is_spacing or is_initials) and last in this.forms and whole.word.token in other.forms:
            this.drop(set(range(first, last)))
            this.partners[last], other.partners[whole.word.token] = whole.word.token, last


def _join_alike(a: Tokens, b: Tokens) -> None:
    """Pair equal tokens: those before a pair, those after one, and then any that are left."""
    place = {j: k for k, j in enumerate(b.kept)}

    def try_join(i: int, k: int) -> None:
        is_free = 0 <= k < len(b.kept) and b.kept[k] not in b.partners
        if is_free and a.forms[i] == b.forms[b.kept[k]]:
            _join(a, i, b, b.kept[k])

    for order, step, edge in ((a.kept[::-1], -1, len(b.kept)), (a.kept, 1, -1)):
        k: int | None = edge
        for i in order:
            if i not in a.partners and k is not None:
                try_join(i, k + step)
            k = place.get(a.partners[i]) if i in a.partners else k if is_helper(a, i) else None
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for j in b.left_over():
        if not (is_helper(b, j) or shows_link(b, j)):
            waiting[b.forms[j]].append(place[j])
    for i in a.left_over():
        if waiting[a.forms[i]] and not (is_helper(a, i) or shows_link(a, i)):
            try_join(i, waiting[a.forms[i]].popleft())
