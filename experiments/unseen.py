"""How the shipped profiles do with no fitting, and how often a term fires without cause."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.metrics import roc_auc_score

from experiments.mix import CORPORA, FEATURES, SEEN_BY_SECOND_JUDGE, SOURCES, TRIPLES, Mix
from experiments.paragraphs import FAULTS, SENTENCES, Pair, joined, paragraphs
from experiments.splits import SEMEVAL, split, split_triples
from symss_opt import RoleFeatures, WeightProfile
from symss_opt._progress import note

Scorer = Callable[[list[Pair]], np.ndarray]

#: The paper's method gives the encoder each text whole.
_WHOLE_TEXTS = RoleFeatures(method="paper", encoder="minilm", n_jobs=-1)
_PUBLIC_TRIPLES = TRIPLES[:2]
_N_PARAGRAPHS = 100


def minilm(pairs: list[Pair]) -> np.ndarray:
    """Score pairs by the encoder's cosine."""
    return 1 - _WHOLE_TEXTS.transform(pairs)["penalty:encoder_distance"].to_numpy()


def judge_alone(pairs: list[Pair]) -> np.ndarray:
    """Score pairs by the mean of the judge's three penalties."""
    return 1 - FEATURES["judged"].transform(pairs).filter(like="judge_").to_numpy().mean(axis=1)


def scorer(source: WeightProfile | str) -> Scorer:
    """Return the function that scores pairs of texts with a profile."""
    profile = WeightProfile.load(source)
    features = RoleFeatures(**profile.features, n_jobs=-1)
    return lambda pairs: profile.score(features.transform(pairs))


@cache
def left_out(name: str) -> dict[str, Scorer]:
    """Fit a profile again without each corpus and each public set of triples."""
    note(f"Fitting {name} without each corpus in turn")
    mix, sources = Mix.of(name), (*SOURCES[name].corpora, *_PUBLIC_TRIPLES)
    profiles = Parallel(-1)(delayed(Mix.fit)(mix.without(source)) for source in sources)
    return dict(zip(sources, map(scorer, profiles), strict=True))


def _systems(source: str) -> dict[str, Scorer]:
    names = [*FEATURES] if source in SEEN_BY_SECOND_JUDGE else [*FEATURES, "two judges"]
    refitted = {name: left_out(name)[source] for name in names}
    return {
        "MiniLM": minilm,
        "judge alone": judge_alone,
        **refitted,
    }


def ratings() -> pd.DataFrame:
    """Give Pearson's r on the test pairs of each corpus, by a profile that has not seen it."""
    rows = {}
    for corpus in (*SEMEVAL, *(corpus for corpus in CORPORA if corpus not in SEMEVAL)):
        _, test = split(corpus)
        rows[f"{test.name} ({len(test.y)})"] = {
            name: np.corrcoef(score(test.pairs), test.y)[0, 1]
            for name, score in _systems(corpus).items()
        }
    table = pd.DataFrame(rows).T
    table.loc["mean of the five SemEval sets"] = table[: len(SEMEVAL)].mean()
    return table.map("{:.3f}".format, na_action="ignore").fillna("")


def triples() -> pd.DataFrame:
    """Give the share of test triples in order, by a profile that has not seen their source."""
    shares = {}
    for source in _PUBLIC_TRIPLES:
        _, test = split_triples(source)
        found = {name: test.in_order(score(test.pairs)) for name, score in _systems(source).items()}
        shares[source] = pd.DataFrame(found)
    table = pd.concat(
        [shares["semantoneg"].mean().to_frame("semantoneg").T, shares["sugarcrepe-pp"]]
    )
    table.loc["mean of these six"] = table.mean()
    return table.map("{:.0%}".format)


def own_triples() -> pd.DataFrame:
    """Try the shipped profiles on the held-out model-written triples."""
    _, test = split_triples("model-written")
    columns = {}
    for name, score in {
        "MiniLM": minilm,
        **{n: scorer(n) for n in FEATURES},
    }.items():
        scores = score(test.pairs)
        unnoticed = (np.split(scores, 2)[1] > 0.97).sum()
        columns[name] = {
            "in order": f"{test.in_order(scores).mean():.0%}",
            "different meanings above 0.97": f"{unnoticed} of {len(test.table)}",
        }
    return pd.DataFrame(columns)


def scale() -> pd.DataFrame:
    """Give the share of all test pairs above a threshold, for each general profile."""
    pairs = [pair for corpus in CORPORA for pair in split(corpus)[1].pairs]
    scores = {name: scorer(name)(pairs) for name in FEATURES}
    shares = {
        f"above {t}": {n: np.mean(s > t) for n, s in scores.items()}
        for t in (0.3, 0.5, 0.7, 0.8, 0.9)
    }
    return pd.DataFrame(shares).map("{:.0%}".format)


def evidence() -> pd.DataFrame:
    """Give how often each term fires on faithful rewordings, and on the change that it is for."""
    features = FEATURES["general"]

    def fires(names: list[str], pairs: list[Pair]) -> str:
        found = features.transform(pairs)[[f"penalty:{name}" for name in names]].any(axis=1)
        return f"{found.mean():.1%} of {len(pairs):,}"

    def pairs_of(source: str, side: str, *kinds: str) -> list[Pair]:
        table = split_triples(source)[1].table
        table = table[table["kind"].isin(kinds)] if kinds else table
        return list(dict.fromkeys(zip(table["anchor"], table[side], strict=True)))

    mrpc = split("mrpc")[1]
    changed = paragraphs(mrpc, "changed number", 3 * _N_PARAGRAPHS).spoiled_sentences
    changes = {
        ("role_swap", "modifier_swap"): pairs_of(
            "sugarcrepe-pp", "farther", "swap_obj", "swap_att"
        ),
        ("negation",): pairs_of("semantoneg", "farther", "negation"),
        ("antonym",): pairs_of("semantoneg", "farther", "antonym"),
        ("quantity",): changed,
    }
    return pd.DataFrame(
        {
            " or ".join(f"`{name}`" for name in names): {
                "SugarCrepe++ rewordings": fires([*names], pairs_of("sugarcrepe-pp", "closer")),
                "MRPC paraphrases": fires([*names], mrpc.where(mrpc.y == 1).pairs),
                "true changes": fires([*names], pairs),
            }
            for names, pairs in changes.items()
        }
    ).T


def paragraph_table() -> pd.DataFrame:
    """Try the shipped profiles on paragraphs of MRPC's test paraphrases."""
    test = split("mrpc")[1]
    drawn = {fault: paragraphs(test, fault, _N_PARAGRAPHS) for fault in FAULTS}
    pool = test.where(test.y == 1).pairs
    columns = {}
    for name in FEATURES:
        score, column = scorer(name), {}
        for size in (SENTENCES, 20, 120):
            sentences = pool[: len(pool) // size * size]
            whole = score([joined(sentences[i : i + size]) for i in range(0, len(sentences), size)])
            ratio = whole / score(sentences).reshape(-1, size).mean(axis=1)
            column[f"{size} sentences, over their mean: median; share from 0.9"] = (
                f"{np.median(ratio):.2f}; {np.mean(ratio >= 0.9):.0%}"
            )
        for fault, found in drawn.items():
            good, bad = score(found.faithful), score(found.spoiled)
            pooled = roc_auc_score(np.repeat([1, 0], len(good)), np.r_[good, bad])
            column[f"{fault}: below its own faithful version; AUC against all"] = (
                f"{np.mean(bad < good):.0%}; {pooled:.2f}"
            )
        columns[name] = column
    return pd.DataFrame(columns)
