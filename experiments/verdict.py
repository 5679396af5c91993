"""How often the verdict calls a pair the same, beside a score from a threshold up."""

import numpy as np
import pandas as pd

from experiments.splits import Pairs, decisions, split, split_triples
from symss_opt import RoleFeatures, WeightProfile, verdicts

_THRESHOLD = 0.8
_PROFILES = {"en": "semantic", "es": "general-es"}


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
        relations = verdicts(data.pairs, language=language, n_jobs=-1)["relation"].to_numpy()
        joined = {"verdict": relations == "same", f"score from {_THRESHOLD}": scores >= _THRESHOLD}
        is_true = data.y == 1
        rows[f"{name} ({len(data.y):,})"] = {
            f"{rule}: {kind} pairs": f"{found[which].mean():.1%}"
            for rule, found in joined.items()
            for kind, which in (("different", ~is_true), ("true", is_true))
        } | {"true pairs called different": f"{np.mean(relations[is_true] == 'different'):.1%}"}
    return pd.DataFrame(rows).T
