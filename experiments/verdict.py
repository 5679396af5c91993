"""How often the verdict calls a pair the same, beside a score from a threshold up."""

import numpy as np
import pandas as pd

from experiments.splits import Pairs, decisions, split, split_triples
from symss_opt import RoleFeatures, WeightProfile, verdicts

_THRESHOLD = 0.8
_PROFILES = {"en": "semantic", "es": "general-es"}
_JUDGES = {"en": {"verdict": None, "with the judge": "nli"}, "es": {"verdict": None}}


def sources(part: str) -> dict[str, tuple[Pairs, str]]:
    """Give the "train" or "test" pairs of each source, with their language."""
    half = ("train", "test").index(part)
    triples = split_triples("sugarcrepe-pp")[half]
    captions = Pairs(triples.name, triples.pairs, np.repeat([1, 0], len(triples.table)))
    return {
        "Model-written decisions": (decisions("decisions.tsv", part), "en"),
        "Model-written decisions in Spanish": (decisions("decisions-es.tsv", part), "es"),
        "SugarCrepe++": (captions, "en"),
        "PAWS-Wiki": (split("paws")[half], "en"),
        "Quora": (split("quora")[half], "en"),
    }


def called_the_same(part: str = "test") -> pd.DataFrame:
    """Give the share of the different pairs, and of the true ones, that each rule would join."""
    rows = {}
    for name, (data, language) in sources(part).items():
        profile = WeightProfile.load(_PROFILES[language])
        scores = profile.score(RoleFeatures(**profile.features, n_jobs=-1).transform(data.pairs))
        rules = {f"score from {_THRESHOLD}": np.where(scores >= _THRESHOLD, "same", "different")}
        for rule, judge in _JUDGES[language].items():
            rules[rule] = verdicts(data.pairs, judge, language, n_jobs=-1)["relation"].to_numpy()
        for rule, relations in rules.items():
            rows[f"{name} ({len(data.y):,}): {rule}"] = {
                "different pairs called the same": _share(relations[data.y == 0] == "same"),
                "true pairs called the same": _share(relations[data.y == 1] == "same"),
                "true pairs called different": _share(relations[data.y == 1] == "different"),
                "all pairs left unsure": _share(relations == "unsure"),
            }
    return pd.DataFrame(rows).T


def _share(found: np.ndarray) -> str:
    return f"{found.mean():.1%}"
