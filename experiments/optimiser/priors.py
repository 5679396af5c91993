"""What the general profile gives as a prior, from 50 Quora pairs to 3,000."""

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.model_selection import ShuffleSplit

from experiments.splits import contrast_wins, contrasts, split
from symss_opt import RoleFeatures, SyMSSClassifier

#: Each size with its number of random training sets; the other pairs are held out.
_SIZES = {50: 30, 100: 30, 200: 30, 300: 30, 1000: 10, 3000: 6}
_SETTINGS = {
    '`profile="general"`': {"profile": "general"},
    "default": {},
    '`prior="general"`': {"prior": "general"},
}


def learning_curve() -> pd.DataFrame:
    """Give the mean held-out accuracy and, in brackets, the share of contrasts in order."""
    # The general profile was fitted on the other half.
    _, unseen = split("quora")
    X, y = RoleFeatures(n_jobs=-1).transform(unseen.pairs), unseen.y
    probes = RoleFeatures().transform(contrasts("test").pairs)
    table: dict[str, dict[str, str]] = {}
    for size, n_sets in _SIZES.items():
        splits = list(ShuffleSplit(n_sets, train_size=size, random_state=0).split(X))
        for name, settings in _SETTINGS.items():
            found = Parallel(-1)(delayed(_measure)(settings, X, y, probes, *s) for s in splits)
            accuracy, in_order = 100 * np.mean(found, axis=0)
            table.setdefault(f"{size:,} pairs", {})[name] = f"{accuracy:.1f} ({in_order:.0f}%)"
    return pd.DataFrame(table).T


def _measure(
    settings: dict[str, str],
    X: pd.DataFrame,
    y: np.ndarray,
    probes: pd.DataFrame,
    train: np.ndarray,
    test: np.ndarray,
) -> tuple[float, float]:
    model = SyMSSClassifier(random_state=0, **settings).fit(X.iloc[train], y[train])
    wins = contrast_wins(model.profile_.score(probes))
    return model.score(X.iloc[test], y[test]), wins.mean(axis=None)
