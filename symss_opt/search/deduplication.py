"""One way of grouping a collection: by the verdict or by a score, and with a person's decisions."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain, compress

import numpy as np
import pandas as pd

from symss_opt._errors import warn
from symss_opt._progress import progress
from symss_opt.data.review import Decision
from symss_opt.data.text import Pair
from symss_opt.search.boilerplate import Boilerplate
from symss_opt.search.collection import Collection
from symss_opt.search.copies import with_copies
from symss_opt.search.decisions import join_approved, match_texts
from symss_opt.search.grouping import Partition, RowPair, across, link
from symss_opt.search.shortlist import (
    least_cosine,
    look_alike_cosine,
    repeats,
    sorted_neighbours,
    spelt_alike,
    worded_alike,
)
from symss_opt.verdict.judging import able_judges
from symss_opt.verdict.sketches import may_be_same

#: What the shortlist reaches down to, and an index's threshold where its profile has none.
DEFAULT_THRESHOLD = 0.8
#: How often the groups are tried out to learn which verdicts they need.
_DRY_RUNS = 3
_PAIRS_AT_ONCE = 10_000


class Deduplication:
    """The groups of a collection, and the pairs that were compared on the way.

    A row is a distinct text within a block, and a block is the texts whose other columns are
    equal. Only rows of one block are ever paired.

    Parameters
    ----------
    collection : Collection
    threshold : float or None
        The score that duplicates reach. With None, their verdict is "same".
    blocks : sequence
        That of each position.
    decisions : sequence of Decision
    neighbours : int
        How many a text with very many near copies is compared with.
    """

    def __init__(
        self,
        collection: Collection,
        threshold: float | None,
        blocks: Sequence[Hashable],
        decisions: Sequence[Decision],
        neighbours: int,
    ) -> None:
        self._collection, self._neighbours = collection, neighbours
        self._threshold, self._by_score = threshold or DEFAULT_THRESHOLD, threshold is not None
        yes, self._apart = match_texts(decisions, collection.places)
        # Even copies are separate rows, if the user said no to them.
        keys = [
            (text, block, place if text in self._apart.get(text, ()) else None)
            for place, (text, block) in enumerate(zip(collection.texts, blocks, strict=True))
        ]
        row_of = {key: row for row, key in enumerate(dict.fromkeys(keys))}
        self._rows = np.array([row_of[key] for key in keys], int)
        self._places = np.unique(self._rows, return_index=True)[1]
        self._texts, self._blocks = [key[0] for key in row_of], [key[1] for key in row_of]
        self._approved = [
            across([row], [row_of[b, block, None]])[0]
            for a, b in yes
            for block in {blocks[place] for place in collection.places[a]}
            if (row := row_of.get((a, block, None))) is not None and (b, block, None) in row_of
        ]
        #: Every shortlisted pair, and those that are duplicates.
        self._shortlist = np.empty((0, 2), np.int32)
        self._duplicates: list[RowPair] = []
        self._keyed: set[RowPair] = set()
        self._truncated: set[int] = set()
        self._groups = self._grouped()
        self._firsts_before_yes = self._groups.firsts()
        join_approved(self._groups, self._approved, self._texts, self._any_differ)
        self._firsts = self._groups.firsts()

    def groups(self) -> np.ndarray:
        """Give each position its group, numbered from 0."""
        return pd.factorize(self._firsts[self._rows])[0]

    def duplicates(self) -> pd.DataFrame:
        """List the pairs of positions that are duplicates, with their scores."""
        firsts, groups = self._firsts, self._groups
        found = [
            (a, b) for a, b in self._duplicates if firsts[a] == firsts[b] or groups.may_join(a, b)
        ]
        counts = np.bincount(np.array(found, int).ravel(), minlength=len(self._texts))
        if n_full := (counts[list(self._truncated)] >= self._neighbours).sum():
            warn(
                f"{n_full:,} texts have so many near copies that only their nearest are listed. "
                "Use groups, or raise neighbours=."
            )
        found += [(a, b) for a, b in self._approved if a != b and firsts[a] == firsts[b]]
        found += [(row, row) for row in np.flatnonzero(np.bincount(self._rows) > 1).tolist()]
        found = list(dict.fromkeys(found))
        return with_copies(found, self._scores(found), self._rows)

    @cached_property
    def unsure_pairs(self) -> list[RowPair]:
        """For each two groups that are still in question, their closest unsure pair."""
        asked = {self._between(pair) for pair in self._approved}
        pairs = [pair for pair in self._parted if self._groups.may_join(*pair)]
        pairs = [pair for pair in pairs if self._between(pair) not in asked]
        if pairs:
            pairs = self._only_unsure(self._alike(pairs, self._look_alike))
        closest: dict[RowPair, RowPair] = {}
        cosines = self._collection.cosines(self._less_boilerplate(pairs))
        for at in np.argsort(-cosines, kind="stable"):
            closest.setdefault(self._between(pairs[at]), pairs[at])
        return sorted(closest.values())

    def unsure(self) -> pd.DataFrame:
        """List `unsure_pairs` by position, with the score less boilerplate; the highest first."""
        pairs = self.unsure_pairs
        reasons = [verdict.reason for verdict in self._collection.verdicts(self._as_texts(pairs))]
        table = self._table(pairs).assign(
            similarity=self._collection.scores(self._less_boilerplate(pairs)),
            reason=pd.array(reasons, str),
        )
        return table.sort_values("similarity", ascending=False, kind="stable", ignore_index=True)

    def judged_joins(self) -> pd.DataFrame:
        """List the texts that only a judge has joined with their group's first, with no yes."""
        firsts = [] if self._by_score else self._firsts_before_yes.tolist()
        joined = {(first, row) for row, first in enumerate(firsts) if first != row}
        pairs = sorted(joined.difference(self._approved))
        # A verdict of "same" has a reason only if it rests on a judge.
        reasons = [verdict.reason for verdict in self._collection.verdicts(self._as_texts(pairs))]
        return self._table(pairs).assign(reason=pd.array(reasons, str)).query("reason != ''")

    def near_misses(self, limit: int | None, with_unsure: bool) -> pd.DataFrame:
        """List look-alikes in different groups, and score only those that are listed."""
        pairs = self._parted
        if not with_unsure:
            in_question = set(map(self._between, self.unsure_pairs))
            pairs = [pair for pair in pairs if self._between(pair) not in in_question]
        cosines = self._collection.cosines(self._as_texts(pairs))
        n_alike = (cosines >= self._look_alike).sum() if pairs else 0
        order = np.argsort(-cosines, kind="stable")[:n_alike][:limit]
        pairs = [pairs[at] for at in order]
        return self._table(pairs).assign(similarity=self._scores(pairs), cosine=cosines[order])

    def _grouped(self) -> Partition:
        groups = Partition(self._texts, self._apart)
        lists = self._by_block(range(len(self._texts)))
        buckets = [] if self._by_score else self._by_key(list(chain.from_iterable(lists)))
        while lists or buckets:
            new, truncated = self._extend_shortlist(lists, buckets)
            pairs = self._related(self._candidates(new))
            if found := list(compress(pairs, self._are_duplicates(pairs))):
                self._duplicates += found
                groups = self._linked(sorted(self._duplicates))
            # Among very many near copies a text sees only its cluster, so these are compared next.
            lists, buckets = (_thinned(each, groups) for each in (truncated, buckets))
        return groups

    def _extend_shortlist(
        self, lists: list[list[int]], buckets: list[list[int]]
    ) -> tuple[np.ndarray, list[list[int]]]:
        """Give the new pairs among these lists of rows, and those rows that had too many."""
        texts = [[self._texts[row] for row in rows] for rows in lists]
        parts, truncated = [self._shortlist], []
        shortlists = self._collection.shortlists(texts, self._least_cosine, self._neighbours)
        for rows, found in zip(lists, shortlists, strict=True):
            parts.append(np.array(rows, np.int32)[found.pairs])
            truncated.append([rows[at] for at in found.truncated])
        self._truncated.update(chain.from_iterable(truncated))
        keyed = [pair for rows in buckets for pair in sorted_neighbours(rows, self._texts)]
        self._keyed.update(keyed)
        every = np.vstack([*parts, np.array(keyed, np.int32).reshape(-1, 2)])
        n_old, self._shortlist = len(self._shortlist), every[~repeats(every)]
        return self._shortlist[n_old:], truncated

    def _candidates(self, pairs: np.ndarray) -> list[RowPair]:
        """Leave out the pairs that can be told apart with no parse, where only the rules decide."""
        settings = self._collection.settings
        if self._by_score or able_judges(settings.judge, settings.language):
            return _listed(pairs)
        rows = np.unique(pairs).tolist()
        sketches = self._collection.sketches([self._texts[row] for row in rows])
        sketch = dict(zip(rows, sketches, strict=True))
        kept: list[RowPair] = []
        with progress("Screening", len(pairs), "pairs") as bar:
            for start in range(0, len(pairs), _PAIRS_AT_ONCE):
                part = _listed(pairs[start : start + _PAIRS_AT_ONCE])
                kept += [
                    (a, b) for a, b in part if may_be_same(sketch[a], sketch[b], settings.language)
                ]
                bar.update(len(part))
        return kept

    def _related(self, pairs: list[RowPair]) -> list[RowPair]:
        """Leave out the pairs that are near only for a shared footer, unless scores decide."""
        if self._by_score:
            return pairs
        has_footer = [p for p in pairs if self._less_boilerplate([p]) != self._as_texts([p])]
        parts = self._less_boilerplate(has_footer)
        is_far = ~worded_alike([a for a, _ in parts], [b for _, b in parts])
        far = list(compress(has_footer, is_far))
        unrelated = set(far).difference(self._alike(far, self._least_cosine) if far else ())
        return [pair for pair in pairs if pair not in unrelated]

    def _are_duplicates(self, pairs: list[RowPair]) -> list[bool]:
        if self._by_score:
            return (self._scores(pairs) >= self._threshold).tolist()
        return [relation == "same" for relation in self._relations(pairs)]

    def _linked(self, duplicates: list[RowPair]) -> Partition:
        if self._by_score:
            order = np.argsort(-self._scores(duplicates), kind="stable")
            best = [duplicates[at] for at in order]
            return link(Partition(self._texts, self._apart), best, self._scores, self._threshold)
        # Verdicts are slow to get a few at a time. So groups are first made in the hope that each
        # unknown pair is the same, and those pairs are then asked for at once.
        unknown: list[Pair] = []

        def hoped(pairs: list[RowPair]) -> np.ndarray:
            known = {pair: self._collection.known_verdict(pair) for pair in self._as_texts(pairs)}
            if any(verdict and verdict.relation != "same" for verdict in known.values()):
                return np.zeros(len(pairs))
            unknown.extend(pair for pair, verdict in known.items() if verdict is None)
            return np.ones(len(pairs))

        for score in [hoped] * _DRY_RUNS + [lambda pairs: np.array(self._are_duplicates(pairs))]:
            groups = Partition(self._texts, self._apart)
            link(groups, duplicates, score, 1, all_with_first=True)
            if not unknown:
                break
            self._collection.verdicts(unknown)
            unknown.clear()
        return groups

    def _alike(self, pairs: list[RowPair], least: float) -> list[RowPair]:
        """Keep the pairs that share a key, or less boilerplate are near or spelt alike."""
        doubtful = [pair for pair in pairs if pair not in self._keyed]
        parts = self._less_boilerplate(doubtful)
        is_alike = spelt_alike([a for a, _ in parts], [b for _, b in parts])
        # Spelling is cheaper than a vector, and settles the texts of one template.
        is_alike[~is_alike] = self._collection.cosines(list(compress(parts, ~is_alike))) >= least
        unlike = set(compress(doubtful, ~is_alike))
        return [pair for pair in pairs if pair not in unlike]

    @cached_property
    def _parted(self) -> list[RowPair]:
        first, second = self._firsts[self._shortlist].T
        return self._related(sorted(_listed(self._shortlist[first != second])))

    @cached_property
    def _boilerplate(self) -> Boilerplate:
        return Boilerplate(self._collection.places)

    @property
    def _least_cosine(self) -> float:
        texts = self._collection
        return least_cosine(texts.profile, texts.encoder, self._threshold, texts.unrelated_cosine)

    @property
    def _look_alike(self) -> float:
        return look_alike_cosine(self._collection.unrelated_cosine)

    def _by_block(self, rows: Iterable[int]) -> list[list[int]]:
        return _sharing((self._blocks[row], row) for row in rows)

    def _by_key(self, rows: list[int]) -> list[list[int]]:
        sketches = self._collection.sketches([self._texts[row] for row in rows])
        return _sharing(
            ((self._blocks[row], sketch.key), row)
            for row, sketch in zip(rows, sketches, strict=True)
        )

    def _between(self, pair: RowPair) -> RowPair:
        a, b = self._firsts[pair[0]], self._firsts[pair[1]]
        return (a, b) if a < b else (b, a)

    def _as_texts(self, pairs: Iterable[RowPair]) -> list[Pair]:
        return [(self._texts[a], self._texts[b]) for a, b in pairs]

    def _less_boilerplate(self, pairs: Iterable[RowPair]) -> list[Pair]:
        return [self._boilerplate.without(pair) for pair in self._as_texts(pairs)]

    def _scores(self, pairs: list[RowPair]) -> np.ndarray:
        return self._collection.scores(self._as_texts(pairs))

    def _relations(self, pairs: list[RowPair]) -> list[str]:
        return [verdict.relation for verdict in self._collection.verdicts(self._as_texts(pairs))]

    def _any_differ(self, pairs: list[RowPair]) -> bool:
        return "different" in self._relations(pairs)

    def _only_unsure(self, pairs: list[RowPair]) -> list[RowPair]:
        return list(compress(pairs, (found == "unsure" for found in self._relations(pairs))))

    def _table(self, pairs: list[RowPair]) -> pd.DataFrame:
        places = self._places[np.array(pairs, int).reshape(-1, 2)]
        return pd.DataFrame(places, columns=["first", "second"])


def _listed(pairs: np.ndarray) -> list[RowPair]:
    return list(zip(*pairs.T.tolist(), strict=True))


def _sharing(keyed: Iterable[tuple[Hashable, int]]) -> list[list[int]]:
    """List the rows of each key that several have."""
    rows = defaultdict(list)
    for key, row in keyed:
        rows[key].append(row)
    return [sharing for sharing in rows.values() if len(sharing) > 1]


def _thinned(lists: list[list[int]], groups: Partition) -> list[list[int]]:
    """Leave one row for each group in each list, and keep the lists that this shortens."""
    firsts = (sorted(set(map(groups.first, rows))) for rows in lists)
    return [new for new, old in zip(firsts, lists, strict=True) if 1 < len(new) < len(old)]
