"""The figures that are reported for a fitted model."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import rankdata


def classification_metrics(y: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Return the measures of the paper's Table 5 as fractions, for labels with 1 for a paraphrase.

    ``f1`` is the harmonic mean of precision and recall (the paper's F1), and ``f1_rejection`` that
    of rejection and recall (its f1). A fraction of no pairs is 0.
    """
    actual, said = np.asarray(y, dtype=bool), np.asarray(predicted, dtype=bool)
    hits = (actual & said).sum()
    precision, recall = _share(hits, said.sum()), _share(hits, actual.sum())
    rejection = _share((~actual & ~said).sum(), (~actual).sum())
    return {
        "precision": precision,
        "recall": recall,
        "rejection": rejection,
        "f1": _share(2 * precision * recall, precision + recall),
        "f1_rejection": _share(2 * rejection * recall, rejection + recall),
        "accuracy": _share((actual == said).sum(), len(actual)),
    }


def regression_metrics(y: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Return both correlations, which are 0 if either side is constant, and the RMSE."""
    actual, said = np.asarray(y, dtype=float), np.asarray(predicted, dtype=float)
    return {
        "pearson": _pearson(actual, said),
        "spearman": _pearson(rankdata(actual), rankdata(said)),
        "rmse": float(np.sqrt(np.mean((actual - said) ** 2))),
    }


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def _pearson(a: np.ndarray, b: np.ndarray) -> float:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else 0.0
