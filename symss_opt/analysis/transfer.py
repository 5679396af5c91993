"""How well the weights of one task serve another."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from symss_opt._names import record_of
from symss_opt.analysis.evaluation import check_split, shared_pairs
from symss_opt.analysis.significance import (
    Gain,
    accuracy_gain,
    correlation,
    correlation_gain,
    holm,
)
from symss_opt.analysis.weights import ProfileSource, as_profile
from symss_opt.data import Split
from symss_opt.fitting.fitness.registry import best_threshold
from symss_opt.scoring import FeatureMatrix, WeightProfile, raw_scores, read_matrix
from symss_opt.scoring.profile import as_vector

_MIN_PAIRS = 10
_COLUMNS = [
    *("source", "target", "metric", "pairs", "dropped", "score"),
    *("equal", "gain", "low", "high", "p_value", "own", "own_p_value"),
]


def measure_transfer(
    profiles: Mapping[str, ProfileSource], tasks: Mapping[str, tuple[Split, Split]]
) -> pd.DataFrame:
    """Score every profile on every task's held-out pairs, refitting only the threshold.

    A role that a profile lacks gets the mean of its weights, and a further term that it lacks
    gets 0. Held-out pairs that occur among any task's training pairs are dropped, so that all
    profiles are scored on the same pairs.

    Parameters
    ----------
    profiles : mapping of str to WeightProfile, fitted estimator, path or shipped name
        A profile with the name of a task is taken to be fitted on that task's training pairs.
    tasks : mapping of str to (Split, Split)
        The training and the held-out pairs of each task, as feature matrices with their texts.
        Targets with two values are labels; of two numbers, the larger means paraphrase.

    Returns
    -------
    DataFrame
        By ``source`` profile and ``target`` task: the ``metric`` (accuracy or pearson), the
        number of ``pairs`` scored and ``dropped``, and the ``score``. ``equal`` is the score of
        the same profile with its role weights made equal; ``gain`` is the difference, with its
        95% interval ``low``, ``high`` and its ``p_value``. ``own`` is the score of the target's
        own profile, and ``own_p_value`` tests the difference from it. All tests are paired, and
        adjusted for the number of cells by Holm's method.

    Examples
    --------
    >>> X = np.random.default_rng(0).random((400, 2))
    >>> y = X @ [0.1, 0.9]
    >>> task = Split("train", X[:200], y[:200]), Split("test", X[200:], y[200:])
    >>> verbs = WeightProfile(weights={"subject": 1, "verb": 9})
    >>> table = measure_transfer({"verbs": verbs}, {"toy": task})
    >>> bool(table.loc[("verbs", "toy"), "gain"] > 0.1)
    True
    """
    weights = {name: as_profile(profile) for name, profile in profiles.items()}
    all_training = [train for train, _ in tasks.values()]
    targets = {name: _Target(train, test, all_training) for name, (train, test) in tasks.items()}
    _check_settings(tasks)
    rows = []
    for (source, profile), (name, target) in product(weights.items(), targets.items()):
        # A task with no held-out pairs can score every profile but its own.
        is_fair = source != name or not target.is_unsplit
        n_pairs = len(target.y) * is_fair
        row: dict[str, object] = {"source": source, "target": name, "metric": target.metric}
        row |= {"pairs": n_pairs, "dropped": target.n_given - n_pairs}
        if n_pairs >= _MIN_PAIRS:
            equal = replace(profile, weights=dict.fromkeys(profile.weights, 1.0))
            score, baseline, gain = target.compare(profile, equal)
            row |= {"score": score, "equal": baseline, "gain": gain.value}
            row |= {"low": gain.low, "high": gain.high, "p_value": gain.p_value}
            if name in weights and name != source and not target.is_unsplit:
                _, own, gain = target.compare(profile, weights[name])
                row |= {"own": own, "own_p_value": gain.p_value}
        rows.append(row)
    table = pd.DataFrame(rows, columns=_COLUMNS).set_index(["source", "target"])
    return table.assign(p_value=holm(table["p_value"]), own_p_value=holm(table["own_p_value"]))


class _Target:
    """A task on which profiles are scored: its held-out pairs that no task trains on."""

    def __init__(self, train: Split, test: Split, all_training: list[Split]) -> None:
        self.is_unsplit = train is test
        others = [check_split(split) for split in all_training if split is not test]
        train, test = check_split(train), check_split(test)
        unseen = ~shared_pairs(test, *others)
        self.n_given = len(test.y)
        self.train, self.test = read_matrix(train.X), read_matrix(test.X).take(unseen)
        self.train_y, self.y = train.y, test.y[unseen]
        labels = np.unique(np.concatenate([train.y, test.y]))
        self.metric = "accuracy" if len(labels) == 2 else "pearson"
        if self.metric == "accuracy":
            similar = labels[1]
            if isinstance(similar, str):  # Words do not say which of them means "alike".
                scores = raw_scores(self.train, np.ones(len(self.train.layout.names)))
                similar = pd.Series(scores).groupby(train.y).mean().idxmax()
            self.train_y, self.y = self.train_y == similar, self.y == similar

    def compare(self, profile: WeightProfile, other: WeightProfile) -> tuple[float, float, Gain]:
        """Return the scores of two profiles, and the first one's gain."""
        y, first, second = self.y, self._predict(profile), self._predict(other)
        if self.metric == "accuracy":
            return np.mean(first == y), np.mean(second == y), accuracy_gain(first == y, second == y)
        return correlation(y, first), correlation(y, second), correlation_gain(y, first, second)

    def _predict(self, profile: WeightProfile) -> np.ndarray:
        scores = _scores(profile, self.test)
        if self.metric == "pearson":
            return scores
        return scores > best_threshold(_scores(profile, self.train), self.train_y.astype(int))


def _scores(profile: WeightProfile, matrix: FeatureMatrix) -> np.ndarray:
    """Score without the profile's floor, which was set for the range of its own task."""
    layout = matrix.layout
    if profile.weights.keys().isdisjoint(layout.roles):
        raise ValueError(
            f"A profile for {', '.join(profile.weights)} cannot score a task with the roles "
            f"{', '.join(layout.roles)}; name the columns of all tasks alike."
        )
    return raw_scores(matrix, as_vector(profile, layout))


def _check_settings(tasks: Mapping[str, tuple[Split, Split]]) -> None:
    """Refuse tasks whose matrices record different feature settings."""
    made = {
        str(settings): split.name
        for splits in tasks.values()
        for split in splits
        if (settings := record_of(split.X).get("settings"))
    }
    if len(made) > 1:
        raise ValueError(
            f"{' and '.join(made.values())} have different feature settings; "
            "make all matrices with the same RoleFeatures."
        )
