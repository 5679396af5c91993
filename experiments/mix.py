"""Choose one profile for all kinds of text, from a Pareto front over corpora and triples.

No weight is bounded. What is set by hand is the mix and the place on the front, below.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.special import expit
from sklearn.base import clone

from experiments.paragraphs import FAULTS, SENTENCES, paragraphs
from experiments.splits import SEMEVAL, Pairs, Triples, split, split_triples
from symss_opt import RoleFeatures, WeightProfile
from symss_opt.evolution import pareto_front

CORPORA = ("mrpc", "paws", "stsb", "sick", "sts3k", "quora", *SEMEVAL)
TRIPLES = ("semantoneg", "sugarcrepe-pp", "model-written")
FEATURES = {
    "general": RoleFeatures(n_jobs=-1),
    "semantic": RoleFeatures(encoder="minilm", n_jobs=-1),
    "judged": RoleFeatures(encoder="minilm", judge="nli", n_jobs=-1),
}
#: It was trained on STS-B's training pairs, among which are a thousand of MRPC's.
SECOND_JUDGE = "cross-encoder/stsb-distilroberta-base@6b71347df6e2b34246b53e06d6bce70ef67de368"
SEEN_BY_SECOND_JUDGE = ("mrpc", "stsb")


class Sources(NamedTuple):
    """What a profile is fitted on. Our own triples come last."""

    features: RoleFeatures
    corpora: tuple[str, ...]
    triples: tuple[str, ...]


SOURCES = {
    **{name: Sources(features, CORPORA, TRIPLES) for name, features in FEATURES.items()},
    # A term means the same in both languages, and the English triples are far more.
    "general-es": Sources(
        RoleFeatures(language="es", n_jobs=-1),
        ("stsb-es", "paws-x"),
        (*TRIPLES, "model-written Spanish"),
    ),
    "two judges": Sources(
        RoleFeatures(encoder="minilm", judge=["nli", SECOND_JUDGE], n_jobs=-1),
        tuple(corpus for corpus in CORPORA if corpus not in SEEN_BY_SECOND_JUDGE),
        TRIPLES,
    ),
}
#: The mix with two judges is only for the benchmark.
PROFILES = (*FEATURES, "general-es")
#: Every other corpus counts 1. These were made to hold swaps, and at full weight they give
#: the credit for a swap to `transposition`.
WEIGHTS = {"paws": 0.3, "sts3k": 0.3, "paws-x": 0.1}
#: We take the best on the corpora of those that put this share of our English triples in order.
LEAST_IN_ORDER = {
    "general": 0.88,
    "semantic": 0.81,
    "general-es": 0.88,
    "judged": 0.88,
    "two judges": 0.88,
}
#: The share of faithful training paragraphs that must keep 0.9 of their sentences' mean.
LEAST_KEPT = 0.97
#: Beyond this AUC between faithful and spoiled paragraphs, a factor need not grow.
ENOUGH_AUC = 0.92

_PARAGRAPH_TERMS = ("changed_claim", "missing_claim")
_N_PARAGRAPHS = 100
#: The margin, in standard deviations of the scores, at which a triple counts as 73% in order.
_SOFTNESS = 0.3
_N_GENERATIONS = 500
_MOST_PAIRS = 2000
_LEAST_EFFECT = 0.02
_USUAL_THRESHOLDS = np.linspace(0.5, 0.85, 36)


@dataclass(frozen=True)
class MeanCorrelation:
    """A fitness: the weighted mean of Pearson's r within each corpus, whose scales differ."""

    sizes: list[int]
    weights: list[float]

    def __call__(self, y: np.ndarray, scores: np.ndarray) -> float:
        """Rate one candidate's scores. ``y`` has mean 0 and length 1 within each corpus."""
        starts = np.cumsum([0, *self.sizes[:-1]])
        total, squares, products = (
            np.add.reduceat(v, starts) for v in (scores, scores**2, scores * y)
        )
        return np.average(products / np.sqrt(squares - total**2 / self.sizes), weights=self.weights)


@dataclass(frozen=True)
class SoftOrder:
    """A fitness: the weighted share of triples in order, smoothed.

    A plain count would be content with any factor above 0, or with a huge one.
    """

    weights: np.ndarray

    def __call__(self, y: np.ndarray, scores: np.ndarray) -> float:
        """Rate one candidate's scores: those of the closer pairs, then those of the farther."""
        closer, farther = np.split(scores, 2)
        return expit((closer - farther) / (_SOFTNESS * scores.std())) @ self.weights


@cache
def training_pairs(corpora: tuple[str, ...] = CORPORA) -> dict[str, Pairs]:
    """Return each corpus's training pairs, less those in any corpus's test set."""
    splits = {corpus: split(corpus) for corpus in corpora}
    tests = [test for _, test in splits.values()]
    return {corpus: train.without(*tests) for corpus, (train, _) in splits.items()}


@dataclass(frozen=True)
class Mix:
    """The training data of one profile, as features."""

    name: str
    corpora: Mapping[str, tuple[pd.DataFrame, np.ndarray]]
    triples: Mapping[str, tuple[pd.DataFrame, Triples]]
    #: What the weights of ``general-1`` give the pairs of each corpus.
    released: Mapping[str, np.ndarray]

    @classmethod
    def of(cls, name: str) -> "Mix":
        """Compute the features for one of the `SOURCES`."""
        features, corpus_names, triple_names = SOURCES[name]
        first = replace(WeightProfile.load("general-1"), features=None)
        plain = clone(features).set_params(encoder=None, judge=None)
        corpora, released = {}, {}
        for corpus, data in training_pairs(corpus_names).items():
            # A corpus's size does not add to its weight, so the large ones can be thinned.
            data = data.where(np.random.default_rng(0).permutation(len(data.y)) < _MOST_PAIRS)
            corpora[corpus] = features.transform(data.pairs), data.y
            released[corpus] = first.score(plain.transform(data.pairs))
        triples = {source: split_triples(source)[0] for source in triple_names}
        own = triples[triple_names[-1]].table
        # Against the anchor itself, a change of meaning is in order as soon as it is noticed.
        triples["noticed"] = Triples("noticed", own.assign(closer=own["anchor"]))
        english = clone(features).set_params(language="en")
        matrices = {
            source: ((english if source in triple_names[:-1] else features).transform(t.pairs), t)
            for source, t in triples.items()
        }
        return cls(name, corpora, matrices, released)

    @property
    def sources(self) -> list[str]:
        """The names of the training sets."""
        _, corpora, sources = SOURCES[self.name]
        triples = [self.triples[source][1].name for source in sources if source in self.triples]
        return [*(training_pairs(corpora)[corpus].name for corpus in self.corpora), *triples]

    def without(self, *sources: str) -> "Mix":
        """Leave some corpora or sets of triples out."""
        corpora, triples = (
            {name: part for name, part in parts.items() if name not in sources}
            for parts in (self.corpora, self.triples)
        )
        return replace(self, corpora=corpora, triples=triples)

    def front(self, seed: int = 0) -> list[WeightProfile]:
        """Find the front for single sentences, from the best on the corpora down."""
        front = pareto_front(
            {"corpora": self._corpora_task(), "triples": self._triples_task()},
            fixed=dict.fromkeys(_PARAGRAPH_TERMS, 0.0),
            n_profiles=60,
            n_generations=_N_GENERATIONS,
            random_state=seed,
        )
        return list(front.profiles)

    def fit(self, seed: int = 0) -> WeightProfile:
        """Choose a profile from the front, and scale it as general-1."""
        profiles = self.front(seed)
        X, own = self.triples["model-written"]
        scores = (replace(profile, features=None).score(X) for profile in profiles)
        in_order = np.array([own.in_order(each).mean() for each in scores])
        chosen = profiles[np.argmax(in_order >= min(LEAST_IN_ORDER[self.name], max(in_order)))]
        chosen = replace(chosen, name=self.name, threshold=None, calibration={})
        return self._on_released_scale(self._pruned(self._on_released_scale(chosen)))

    def _pruned(self, profile: WeightProfile) -> WeightProfile:
        """Drop the terms that the search left just above 0, which would clutter an explanation."""
        most = pd.concat([X for X, _ in self.corpora.values()]).max() / (1 - profile.floor)
        penalties = {
            name: factor * (factor * most[f"penalty:{name}"] >= _LEAST_EFFECT)
            for name, factor in profile.penalties.items()
        }
        return replace(profile, penalties=penalties)

    def _corpora_task(self) -> tuple[pd.DataFrame, np.ndarray, MeanCorrelation]:
        matrices, targets = zip(*self.corpora.values(), strict=True)
        y = np.concatenate([(t - t.mean()) / (t.std() * len(t) ** 0.5) for t in targets])
        weights = [WEIGHTS.get(corpus, 1.0) for corpus in self.corpora]
        return pd.concat(matrices), y, MeanCorrelation(list(map(len, targets)), weights)

    def _triples_task(self) -> tuple[pd.DataFrame, np.ndarray, SoftOrder]:
        closer, farther, weights = [], [], []
        for X, triples in self.triples.values():
            kinds = triples.table["kind"]
            closer.append(X[: len(kinds)])
            farther.append(X[len(kinds) :])
            weights.extend(
                1 / kinds.map(kinds.value_counts()) / kinds.nunique() / len(self.triples)
            )
        y = np.repeat([1.0, 0.0], len(weights))
        return pd.concat(closer + farther), y, SoftOrder(np.array(weights))

    def _on_released_scale(self, profile: WeightProfile) -> WeightProfile:
        """Set the floor at which a threshold lets through as many pairs as with ``general-1``."""
        X = pd.concat([X for X, _ in self.corpora.values()])
        old = np.concatenate([self.released[corpus] for corpus in self.corpora])

        def gap(floor: float) -> float:
            new = replace(profile, floor=floor).score(X)
            return sum(abs(np.mean(new > t) - np.mean(old > t)) for t in _USUAL_THRESHOLDS)

        return replace(profile, floor=float(minimize_scalar(gap, bounds=(-8, 0)).x))


def with_paragraph_terms(profile: WeightProfile) -> WeightProfile:
    """Fit the two factors that single sentences cannot show; for two, a grid will do.

    They tell spoiled paragraphs from faithful ones as well as they can, while enough of the
    faithful keep 0.9 of their sentences' mean.
    """
    if profile.name not in FEATURES:
        return _with_borrowed_paragraph_terms(profile)
    features = FEATURES[profile.name]
    drawn = [paragraphs(training_pairs()["mrpc"], fault, _N_PARAGRAPHS) for fault in FAULTS]
    faithful, sentences, spoiled = (
        features.transform([pair for part in parts for pair in part])
        for parts in zip(*[found[:3] for found in drawn], strict=True)
    )

    def merit(candidate: WeightProfile) -> tuple[float, float]:
        good, bad = candidate.score(faithful), candidate.score(spoiled)
        mean = candidate.score(sentences).reshape(-1, SENTENCES).mean(axis=1)
        areas = [np.mean(good[:, None] > part) for part in np.split(bad, len(FAULTS))]
        return min(np.mean(good >= 0.9 * mean), LEAST_KEPT), np.minimum(areas, ENOUGH_AUC).sum()

    factors = np.linspace(0, 0.4, 41) * (1 - profile.floor)
    grid = (dict(zip(_PARAGRAPH_TERMS, both, strict=True)) for both in product(factors, repeat=2))
    best = max((replace(profile, penalties=profile.penalties | own) for own in grid), key=merit)
    # The front held them at 0.
    return replace(best, signature=best.signature | {"fixed": []})


def _with_borrowed_paragraph_terms(profile: WeightProfile) -> WeightProfile:
    """Take those of "general", with the same effect on a score: our paragraphs are English."""
    general = WeightProfile.load("general")
    scale = (1 - profile.floor) / (1 - general.floor)
    borrowed = {name: general.penalties[name] * scale for name in _PARAGRAPH_TERMS}
    return replace(profile, penalties=profile.penalties | borrowed)
