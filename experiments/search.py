"""Search and deduplication beside the encoder's cosine and, if it is installed, semhash."""

from importlib.util import find_spec
from itertools import combinations

import numpy as np
import pandas as pd

from experiments.splits import split, split_triples
from symss_opt import RoleFeatures, TextIndex, WeightProfile
from symss_opt.data.text import Pair
from symss_opt.search.vectors import text_vectors

#: The default of semhash.
_COSINE = 0.9
_N_TEXTS = 240


class _MiniLM:
    def encode(self, texts: list[str], **_: object) -> np.ndarray:
        """Return the vectors that an index shortlists by."""
        return text_vectors(list(texts), "minilm", "en", -1, True)


def _held_out() -> dict[str, tuple[list[Pair], list[Pair]]]:
    """Give the pairs that say the same, and those that only look so, of each source."""
    quora, triples = split("quora")[1], split_triples("sugarcrepe-pp")[1].table
    found = {"Quora": (quora.where(quora.y == 1).pairs, quora.where(quora.y == 0).pairs)}
    is_swap = triples["kind"].str.startswith("swap")
    for name, rows in {"swaps": triples[is_swap], "all kinds": triples}.items():
        same, other = (
            list(zip(rows["anchor"], rows[side], strict=True)) for side in ("closer", "farther")
        )
        found[f"SugarCrepe++, {name}"] = same, other
    return found


def top_one() -> pd.DataFrame:
    """Look up the first text of each true pair among the second texts of all pairs."""
    rows = {}
    for name, (same, other) in _held_out().items():
        queries = sorted({a for a, _ in same})
        texts = sorted({b for _, b in same + other}.difference(queries))
        cosines = _MiniLM().encode(queries) @ _MiniLM().encode(texts).T
        best = {
            profile: TextIndex(texts, profile, n_jobs=-1).search(queries, k=1)["text"]
            for profile in ("semantic", "judged")
        } | {"MiniLM's cosine": cosines.argmax(axis=1)}
        answers = {
            system: set(zip(queries, np.array(texts)[found], strict=True))
            for system, found in best.items()
        }
        rows[f"{name}: {len(queries):,} queries, {len(texts):,} texts"] = {
            system: f"{len(given.intersection(same)) / len(queries):.1%}"
            for system, given in answers.items()
        }
    return pd.DataFrame(rows).T


def _semhash_groups(texts: list[str]) -> dict[str, str]:
    from semhash import SemHash

    result = SemHash.from_records(texts, model=_MiniLM()).self_deduplicate(_COSINE)
    groups = dict(zip(texts, texts, strict=True))
    return groups | {row.record: row.duplicates[0][0] for row in result.filtered}


def grouped() -> pd.DataFrame:
    """Deduplicate all the texts of a source, and count the pairs of each kind that are joined."""
    rows = {}
    for name, kinds in _held_out().items():
        texts = sorted({text for pairs in kinds for pair in pairs for text in pair})
        index = TextIndex(texts, n_jobs=-1)
        systems = {
            system: dict(zip(texts, index.groups(threshold), strict=True))
            for system, threshold in {"TextIndex": None, "score from 0.8": 0.8}.items()
        }
        if find_spec("semhash"):
            systems["semhash"] = _semhash_groups(texts)
        vector = dict(zip(texts, _MiniLM().encode(texts), strict=True))
        shares = {
            system: [np.mean([group[a] == group[b] for a, b in pairs]) for pairs in kinds]
            for system, group in systems.items()
        }
        shares[f"cosine from {_COSINE}"] = [
            np.mean([vector[a] @ vector[b] >= _COSINE for a, b in pairs]) for pairs in kinds
        ]
        for k, kind in enumerate(("true pairs", "other pairs")):
            rows[f"{name}: {kind}"] = {system: f"{both[k]:.1%}" for system, both in shares.items()}
    return pd.DataFrame(rows).T


def recall() -> pd.DataFrame:
    """Score all pairs of a few texts, and see how many of the duplicates an index finds."""
    profile, held_out = WeightProfile.load("semantic"), _held_out()
    sources = {
        "Quora": held_out["Quora"][0],
        "SugarCrepe++": held_out["SugarCrepe++, all kinds"][0],
        "SICK": split("sick")[1].pairs,
    }
    rows = {}
    for name, pairs in sources.items():
        every = list(dict.fromkeys(text for pair in pairs for text in pair))
        index = TextIndex(every, n_jobs=-1)
        some = list(combinations(range(min(_N_TEXTS, len(every))), 2))
        features = RoleFeatures(**profile.features, n_jobs=-1)
        scores = profile.score(features.transform([(every[a], every[b]) for a, b in some]))
        true = {pair for pair, score in zip(some, scores, strict=True) if score >= index.threshold}
        listed = index.duplicates(index.threshold)
        found = set(zip(listed["first"], listed["second"], strict=True))
        rows[f"{name}: among the first {_N_TEXTS} of {len(every):,} texts"] = {
            "duplicates": len(true),
            "found": len(true & found),
        }
    return pd.DataFrame(rows).T
