"""Whether role weights carry across languages: a corpus against its translation, item by item."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from symss_opt import RoleFeatures, SyMSSRegressor, WeightProfile, compare_profiles, read_pairs
from symss_opt.analysis import ProfileComparison
from symss_opt.data import CORPORA, held_out, pair_key
from symss_opt.data.corpora import is_at_hand
from symss_opt.languages import load_language


def translations_at_hand() -> list[str]:
    """Name the translated corpora that need no download, and whose originals need none."""
    originals = {name: corpus.original for name, corpus in CORPORA.items()}
    return [name for name, of in originals.items() if of and is_at_hand(name) and is_at_hand(of)]


def across_languages(
    corpus: str, arguments: dict[str, str], parameters: dict[str, Any]
) -> ProfileComparison:
    """Fit the training pairs in both languages, and compare the two fits by the paired test."""
    sources = {"en": CORPORA[corpus].original, CORPORA[corpus].language: corpus}
    training = {language: read_pairs(source) for language, source in sources.items()}
    rows = shared_rows(*(pairs for pairs, _ in training.values()))
    profiles, tests = {}, {}
    # A parser or an encoder in the arguments is for English.
    own = {k: v for k, v in arguments.items() if k in ("method", "measure")}
    for language, (pairs, y) in training.items():
        features = RoleFeatures(**own, language=language, n_jobs=-1)
        model = SyMSSRegressor(**{"n_jobs": -1, "prior": None} | parameters)
        model.fit(features.transform([pairs[row] for row in rows]), y[rows], items=rows)
        name = load_language(language).name
        profiles[name] = replace(model.profile_, name=name)
        test_pairs, test_y = read_pairs(held_out(sources[language]) or sources[language])
        tests[name] = features.transform(test_pairs), test_y
    comparison = compare_profiles(*profiles.values(), names=list(profiles))
    comparison.notes.append(
        f"The ratings were given to the English of {sources['en']}, and the translation is a "
        "machine's. So this shows whether the same judgements are explained by the same weights "
        "in both languages, and not how speakers of the other language judge."
    )
    comparison.notes.extend(_exchange(name, profiles, *test) for name, test in tests.items())
    return comparison


def shared_rows(*corpora: list[tuple[str, str]]) -> np.ndarray:
    """List the rows that repeat no earlier pair in any language."""
    keys = pd.DataFrame([[pair_key(*pair) for pair in pairs] for pairs in corpora]).T
    return np.flatnonzero(~keys.apply(pd.Series.duplicated).any(axis=1))


def _exchange(name: str, profiles: dict[str, WeightProfile], X: pd.DataFrame, y: np.ndarray) -> str:
    """Say what one language's held-out pairs lose by taking the other's role weights."""
    own = profiles[name]
    found = {
        source: stats.pearsonr(replace(own, weights=profile.weights).score(X), y).statistic
        for source, profile in profiles.items()
    }
    listed = " and ".join(f"{r:.4f} with the {source} role weights" for source, r in found.items())
    return f"On held-out {name} pairs, r is {listed}."
