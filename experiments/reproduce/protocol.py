"""The paper's protocol: fix the weights, choose a threshold on the training set, test once."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from experiments.reproduce.config import Config
from symss_opt import RoleFeatures, WeightProfile
from symss_opt._names import ROLES
from symss_opt.analysis.metrics import classification_metrics
from symss_opt.data import load_dataset
from symss_opt.evolution import best_threshold
from symss_opt.features import analyse_texts
from symss_opt.syntax import Analysis

EQUAL = dict.fromkeys(ROLES, 1.0)
PENALTY = "unshared_role"
#: The paper's headings for our metrics.
_HEADINGS = {
    "precision": "Pr.",
    "recall": "Rec.",
    "rejection": "Rej.",
    "f1": "F1",
    "f1_rejection": "f1",
    "accuracy": "Acc.",
}


class Outcome(NamedTuple):
    """A method's choices on the training set, and its answers on the test set."""

    predicted: np.ndarray
    training_accuracy: float
    threshold: float = np.nan
    factor: float = np.nan


def paper_scores(
    matrix: pd.DataFrame, weights: Mapping[str, float], factor: float = 0.0
) -> np.ndarray:
    """Score a matrix of the paper's features."""
    return WeightProfile(weights=dict(weights), penalties={PENALTY: factor}).score(matrix)


def paired_tests(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    """Test whether two methods are right equally often: the paper's t-test, and McNemar's."""
    wins, losses = int((first & ~second).sum()), int((second & ~first).sum())
    if not wins + losses:
        return {"p (t)": 1.0, "p (McNemar)": 1.0}
    return {
        "p (t)": float(stats.ttest_rel(first.astype(float), second.astype(float)).pvalue),
        "p (McNemar)": float(stats.binomtest(wins, wins + losses).pvalue),
    }


class Study:
    """A paraphrase corpus. Arrays hold its training pairs, then its test pairs."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.train, self.test = (
            load_dataset(source, task="paraphrase") for source in (config.train, config.test)
        )
        if self.train.y is None or self.test.y is None:
            raise ValueError("The training and test files both need a column of labels.")
        _, labels = np.unique(np.concatenate([self.train.y, self.test.y]), return_inverse=True)
        self.pairs = self.train.pairs + self.test.pairs
        self.n_train = len(self.train.pairs)
        self.y_train, self.y_test = np.split(labels, [self.n_train])
        self._features: dict[str, pd.DataFrame] = {}

    def features(self, measure: str) -> pd.DataFrame:
        """Return the paper's features with one word measure."""
        if measure not in self._features:
            self._features[measure] = RoleFeatures(
                "paper", measure=measure, parser=self.config.parser, n_jobs=self.config.n_jobs
            ).transform(self.pairs)
        return self._features[measure]

    @cached_property
    def analyses(self) -> list[tuple[Analysis, Analysis]]:
        """The words and phrases of each pair."""
        texts = [text for pair in self.pairs for text in pair]
        analysed = analyse_texts(texts, self.config.parser, n_jobs=self.config.n_jobs)
        return list(zip(analysed[::2], analysed[1::2], strict=True))

    def decide(self, scores: np.ndarray) -> Outcome:
        """Choose the threshold from the 0.05 grid on the training pairs, and apply it."""
        train, test = np.split(scores, [self.n_train])
        threshold = best_threshold(train, self.y_train, "grid_accuracy")
        return Outcome(test > threshold, np.mean((train > threshold) == self.y_train), threshold)

    def run(self, measure: str, weights: Mapping[str, float]) -> Outcome:
        """Run W-SyMSS, with the penalty factor and threshold that do best in training."""
        outcomes = (
            self.decide(paper_scores(self.features(measure), weights, pf))._replace(factor=pf)
            for pf in self.config.penalty_factors
        )
        return max(outcomes, key=lambda outcome: outcome.training_accuracy)

    def correct(self, outcome: Outcome) -> np.ndarray:
        """Mark the test pairs that a method gets right."""
        return outcome.predicted == self.y_test

    def accuracy(self, outcome: Outcome) -> float:
        """Return the test accuracy in per cent."""
        return 100 * float(self.correct(outcome).mean())

    def metrics(self, outcome: Outcome) -> dict[str, float]:
        """Return a row of Table 5, in per cent."""
        metrics = classification_metrics(self.y_test, outcome.predicted)
        percent = {heading: 100 * metrics[name] for name, heading in _HEADINGS.items()}
        return {"PF": outcome.factor, "Thr.": outcome.threshold, **percent}
