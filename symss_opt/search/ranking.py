"""The best matches for some queries, among the texts that are nearest to each."""

from collections.abc import Sequence

from symss_opt.data.text import Pair
from symss_opt.search.collection import Collection
from symss_opt.search.neighbours import nearest

#: A text's cosine loses what its score falls short of 1, times this power of the cosine. The score
#: tells a near miss from a match, but among remoter texts the cosine knows better. It was chosen by
#: top-1 accuracy on the training halves of Quora, SugarCrepe++ and the model-written triples.
_POWER = 10

#: A text, and its score with the query.
Match = tuple[str, float]


def best_matches(
    collection: Collection, queries: Sequence[str], k: int, neighbours: int, by_score: bool
) -> list[list[Match]]:
    """Give each query up to ``k`` distinct texts, the best first. Its copy always leads.

    With ``by_score`` the highest score is the best. Otherwise the score only corrects the cosine,
    and the texts that say the same as the query come before the others.
    """
    shortlists = _shortlists(collection, queries, max(k, neighbours))
    scores: dict[Pair, float] = {}
    # To an encoder, "5,000 mg" is so much nearer to "5 mg" than to "5 g" that no score makes it up.
    near = [] if by_score else [(query, text) for query in shortlists for text in shortlists[query]]
    same = collection.only_same(near)

    def ranked(query: str) -> list[Pair]:
        def merit(text: str) -> tuple[bool, bool, float]:
            # A text with no score yet stands as high as it could.
            score, cosine = scores.get((query, text), 1.0), shortlists[query][text]
            loss = (1 - score) * max(cosine, 0) ** _POWER
            return text == query, (query, text) in same, score if by_score else cosine - loss

        # Among equals, the encoder's order stands.
        return [(query, text) for text in sorted(shortlists[query], key=merit, reverse=True)]

    def contenders(query: str) -> list[Pair]:
        """List the ``k`` nearest, or once these are scored, those that could displace one."""
        pairs = ranked(query)
        scored = [at for at, pair in enumerate(pairs) if pair in scores]
        end = scored[:k][-1] if scored else len(pairs) if by_score else k
        return [pair for pair in pairs[:end] if pair not in scores]

    while pending := [pair for query in shortlists for pair in contenders(query)]:
        scores.update(zip(pending, collection.similarities(pending).tolist(), strict=True))
    return [[(pair[1], scores[pair]) for pair in ranked(query)[:k]] for query in queries]


def _shortlists(
    collection: Collection, queries: Sequence[str], size: int
) -> dict[str, dict[str, float]]:
    """Give each query its nearest texts with their cosines, the nearest first."""
    texts, shortlists = list(collection.places), {}
    rows, cosines = nearest(collection.encode(queries), collection.vectors(), size)
    for query, near, values in zip(queries, rows.tolist(), cosines.tolist(), strict=True):
        # Very many texts may have the query's vector, so its copy is looked up.
        copy = {query: 1.0} if query in collection.places else {}
        shortlists[query] = copy | {texts[row]: x for row, x in zip(near, values, strict=True)}
    return shortlists
