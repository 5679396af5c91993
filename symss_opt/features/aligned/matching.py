"""One-to-one alignment: identical words first, then compounds, then the most similar."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from symss_opt.features.aligned.alignment import Alignment, Partner
from symss_opt.features.aligned.blocks import in_blocks
from symss_opt.features.aligned.lexemes import (
    SIMILARITY,
    could_be_rivals,
    lexeme,
    relate,
)
from symss_opt.features.aligned.nodes import Node, Side, are_two_copulas
from symss_opt.lexicon import Key, has_entry, similarity_blocks

#: The word measure, for words in no relation, is scaled to stay below every synonym.
_MEASURE_SCALE = 0.8
#: Two names are rarely one thing, however alike ("Paris", "London").
_NAME_SCALE = 0.5
#: Within a loose relation, the measure moves the similarity by this share of its distance from
#: its usual value there.
_GRADING, _USUAL = 0.3, 0.4
_GRADED = ("derivation", "hypernym", "similar")
#: Among near equals, a word in the same place is the better partner.
_PLACE_BONUS = 0.08
#: Antonyms should find each other, although they then count for little.
_ANTONYM_PULL = 0.8
_OUTSIDE_WORDNET = ("number", "symbol", "pronoun")
#: Beyond this many pairings of one word's occurrences, they are matched in order.
_MOST_PAIRINGS = 400
#: Beyond this many unmatched words in each text of a claim, partners are sought block by block.
_MOST_OPEN = 200
#: From this cosine up, an encoder's word on two words that WordNet does not relate is taken.
_LEAST_COSINE = 0.65

#: Gives a vector of length 1 for each text.
Vectors = Callable[[list[str]], np.ndarray]


def align(
    alignments: Sequence[Alignment], measure: Any, language: str, vectors: Vectors | None = None
) -> None:
    """Find the partners in each alignment, with the help of an encoder's word vectors if given."""
    left_over = []
    for alignment in alignments:
        _match_identical(alignment)
        for view in alignment.views():
            _match_compounds(view)
        rows, columns = alignment.open_nodes()
        if rows and columns:
            left_over += [(alignment, *block) for block in in_blocks(rows, columns, _MOST_OPEN)]
    blocks = [
        ([it.a.nodes[i].lexeme.key for i in rows], [it.b.nodes[j].lexeme.key for j in columns])
        for it, rows, columns in left_over
    ]
    measured = similarity_blocks(blocks, measure, language)
    encoded = _cosines(blocks, vectors) if vectors else [None] * len(blocks)
    for block, by_measure, by_encoder in zip(left_over, measured, encoded, strict=True):
        _match_similar(*block, by_measure, by_encoder)
    for alignment in alignments:
        for view in alignment.views():
            _match_repeats(view)


def _cosines(blocks: list[tuple[list[Key], list[Key]]], vectors: Vectors) -> list[Any]:
    """Compare the words of each block by the encoder, which sees each word once."""
    lemmas = sorted({lemma for block in blocks for keys in block for lemma, _ in keys})
    table = vectors([lemma.replace("_", " ") for lemma in lemmas])
    row = {lemma: number for number, lemma in enumerate(lemmas)}
    return [
        np.einsum("ik,jk", *[table[[row[lemma] for lemma, _ in keys]] for keys in block])
        for block in blocks
    ]


def _context(side: Side, index: int) -> set[object]:
    """Describe where a node stands, to tell apart several occurrences of one word."""
    nodes, node = side.nodes, side.nodes[index]
    at = node.word.token
    return {
        node.word.role,
        (-1, *side.tokens[at - 1 : at]),
        (1, *side.tokens[at + 1 : at + 2]),
        (-2, nodes[index - 1].key if index else ""),
        (2, nodes[index + 1].key if index + 1 < len(nodes) else ""),
        *[(nodes[governor].key, relation, marker) for governor, relation, marker in node.slots],
    }


def _match_identical(alignment: Alignment) -> None:
    a, b = alignment.a, alignment.b
    in_a: dict[str | float, list[int]] = defaultdict(list)
    in_b: dict[str | float, list[int]] = defaultdict(list)
    for places, side in ((in_a, a), (in_b, b)):
        for index, node in enumerate(side.nodes):
            places[node.key].append(index)
    for key, rows in in_a.items():
        columns = in_b.get(key, [])
        if 1 < len(rows) * len(columns) <= _MOST_PAIRINGS:
            here, there = [_context(a, i) for i in rows], [_context(b, j) for j in columns]
            agreement = [[len(x & y) for y in there] for x in here]
            # Among equals, keep the order of the texts.
            drift = np.subtract.outer(rows, columns) / (len(a.nodes) + len(b.nodes))
            chosen = linear_sum_assignment(drift**2 - agreement)
            rows, columns = [rows[k] for k in chosen[0]], [columns[k] for k in chosen[1]]
        for i, j in zip(rows, columns, strict=False):
            alignment.join(i, j, SIMILARITY["same"], "same")


def _runs(nodes: list[Node], index: int) -> Iterator[range]:
    """Yield the runs of adjacent words around a node, the longest first."""
    for start, end in ((index, index + 3), (index, index + 2), (index - 1, index + 1)):
        if start < 0 or end > len(nodes):
            continue
        # One token may come between: a hyphen, or "of" in "Bank of America".
        if nodes[end - 1].word.token - nodes[start].word.token <= end - start:
            yield range(start, end)


def _match_compounds(view: Alignment) -> None:
    """Match a run of words with one word: "air plane", "United States", "CEO"."""
    nodes, others = view.a.nodes, view.b.nodes
    rows, columns = view.open_nodes()
    if not (rows and columns):
        return
    written = {others[j].lexeme.letters: j for j in columns}
    initials = {key: j for key, j in written.items() if others[j].text.isupper()}
    for i in rows:
        for run in _runs(nodes, i):
            if [nodes[k].kind for k in run].count("number") > 1:  # 2^8 is not 28.
                continue
            last = nodes[run[-1]]
            parts = [nodes[k].text.lower() for k in run]
            if last.kind != "name":
                parts[-1] = last.lexeme.letters
            j = written.get("".join(parts))
            if j is None and initials:
                j = initials.get("".join([part[:1] for part in parts]))
            if j is None and has_entry(compound := "_".join(parts), None, last.lexeme.code):
                senses = lexeme(compound, last.word.pos, last.lexeme.code).senses
                j = next((j for j in columns if senses & others[j].lexeme.senses), None)
            if j is not None and i not in view.of_a and j not in view.of_b:
                # The run's last word stands for it in the structure.
                for k in reversed(run):
                    relation = "compound" if k == run[-1] else "part"
                    view.join(k, j, SIMILARITY[relation], relation)


def _candidates(first: list[Node], second: list[Node]) -> Iterator[tuple[int, int]]:
    """Yield the pairs of which the second word is a neighbour of the first."""
    holders = defaultdict(list)
    for column, node in enumerate(second):
        for handle in node.lexeme.handles:
            holders[handle].append(column)
    handles = set(holders)
    for row, node in enumerate(first):
        for handle in node.lexeme.neighbours & handles:
            for column in holders[handle]:
                yield row, column


def _similarities(
    first: list[Node], second: list[Node], measured: np.ndarray
) -> tuple[np.ndarray, dict[tuple[int, int], str]]:
    """Combine the word measure with WordNet's relations, spelling and the words' kinds."""
    similarity = _MEASURE_SCALE * measured
    relations = {}
    names = [column for column, y in enumerate(second) if y.kind == "name"]
    for row, x in enumerate(first):
        if x.kind == "name" and names:
            similarity[row, names] *= _NAME_SCALE
    pairs = {*_candidates(first, second), *(pair[::-1] for pair in _candidates(second, first))}
    for row, column in pairs:
        x, y = first[row], second[column]
        if x.kind in _OUTSIDE_WORDNET or y.kind in _OUTSIDE_WORDNET:
            continue
        if found := _relate(x, y, measured.item(row, column)):
            value, relation = found
            if relation in _GRADED:
                graded = value + _GRADING * (measured.item(row, column) - _USUAL)
                value = min(graded, SIMILARITY["synonym"])
            similarity[row, column], relations[row, column] = value, relation
    for nodes, others, matrix in ((first, second, similarity), (second, first, similarity.T)):
        for index, x in enumerate(nodes):
            if x.kind in ("number", "symbol"):
                # One text may show 3.10 to be a version where the other does not.
                matrix[index] = [
                    1.0 if x.text == y.text else SIMILARITY["number"] * (y.kind == x.kind)
                    for y in others
                ]
            elif x.kind == "pronoun":
                matrix[index] = [SIMILARITY["pronoun"] * _could_refer(x, y) for y in others]
    return similarity, relations


def _relate(x: Node, y: Node, measured: float) -> tuple[float, str] | None:
    # The parser may give one word two lemmas: "smoking" and "smoke".
    if x.text.lower() == y.text.lower() and "_" not in x.word.lemma + y.word.lemma:
        return SIMILARITY["same"], "same"
    if are_two_copulas(x, y):
        return SIMILARITY["antonym"], "measured"
    found = relate(x.lexeme, y.lexeme, measured)
    # In one sense a minute is a second, but not after a number.
    if x.value and y.value and x.value.unit and y.value.unit not in ("", x.value.unit):
        return SIMILARITY["number"], "measured"
    if found and found[1] == "antonym" and x.negated != y.negated:
        return SIMILARITY["negated antonym"], "negated antonym"
    return found


def _could_refer(pronoun: Node, other: Node) -> bool:
    x, y = pronoun.word, other.word
    return other.kind != "number" and x.role == y.role and x.pos == y.pos


def _match_similar(
    alignment: Alignment,
    rows: list[int],
    columns: list[int],
    measured: np.ndarray,
    encoded: np.ndarray | None,
) -> None:
    first = [alignment.a.nodes[i] for i in rows]
    second = [alignment.b.nodes[j] for j in columns]
    similarity, relations = _similarities(first, second, measured)
    if encoded is not None:
        for row, column in np.argwhere(encoded > _LEAST_COSINE).tolist():
            x, y = first[row], second[column]
            is_open = (row, column) not in relations and x.kind == y.kind == "common"
            # In a code or an address every character counts, which the encoder does not see.
            is_open &= (x.lexeme.letters + y.lexeme.letters).isalpha()
            if is_open and not could_be_rivals(x.lexeme, y.lexeme):
                value = min(encoded.item(row, column), SIMILARITY["encoder"])
                if value > similarity[row, column]:
                    similarity[row, column], relations[row, column] = value, "encoder"
    gain = similarity.copy()
    for pair, relation in relations.items():
        if relation == "antonym":
            gain[pair] = _ANTONYM_PULL
    holders = defaultdict(list)
    for column, y in enumerate(second):
        for place in {(y.word.role, y.word.is_head), *[slot[:2] for slot in y.slots]}:
            holders[place].append(column)
    for row, x in enumerate(first):
        slots = [(alignment.of_a[g].node, link) for g, link, _ in x.slots if g in alignment.of_a]
        for place in dict.fromkeys([(x.word.role, x.word.is_head), *slots]):
            for column in holders.get(place, ()):
                gain[row, column] += _PLACE_BONUS
    chosen = linear_sum_assignment(gain, maximize=True)
    for pair in zip(chosen[0].tolist(), chosen[1].tolist(), strict=True):
        if gain[pair] > 0:
            relation = relations.get(pair, "measured")
            alignment.join(rows[pair[0]], columns[pair[1]], similarity.item(pair), relation)


def _match_repeats(view: Alignment) -> None:
    """Give some credit to a word that the other text has, only less often."""
    credit = SIMILARITY["repeated"]
    places = {node.key: j for j, node in enumerate(view.b.nodes)}
    for i, node in enumerate(view.a.nodes):
        if node.key in places and (i not in view.of_a or view.of_a[i].similarity < credit):
            view.of_a[i] = Partner(places[node.key], credit, "repeated")
