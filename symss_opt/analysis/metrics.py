"""The figures that are reported for a fitted model."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import hmean, rankdata
from sklearn.metrics import accuracy_score, precision_recall_fscore_support, root_mean_squared_error

from symss_opt.analysis.significance import correlation
from symss_opt.fitting.fitness.order import share_in_order
from symss_opt.fitting.targets import read_order


def classification_metrics(y: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Return the measures of the paper's Table 5 as fractions, for labels with 1 for a paraphrase.

    ``f1`` is the harmonic mean of precision and recall (the paper's F1), and ``f1_rejection`` that
    of rejection and recall (its f1). A fraction of no pairs is 0.
    """
    actual, said = np.asarray(y, dtype=bool), np.asarray(predicted, dtype=bool)
    by_label = precision_recall_fscore_support(actual, said, labels=[False, True], zero_division=0)
    (_, precision), (rejection, recall), (_, f1), _ = (values.tolist() for values in by_label)
    return {
        "precision": precision,
        "recall": recall,
        "rejection": rejection,
        "f1": f1,
        "f1_rejection": float(hmean([rejection, recall])),
        "accuracy": float(accuracy_score(actual, said)),
    }


def ranking_metrics(y: ArrayLike, scores: ArrayLike, groups: ArrayLike) -> dict[str, float]:
    """Return the share of comparisons within groups that are in order, with ties as half."""
    rows = read_order(np.asarray(scores, dtype=float), y, None, groups)
    return {"in_order": share_in_order(rows)}


def regression_metrics(y: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Return both correlations, which are 0 if either side is constant, and the RMSE."""
    actual, said = np.asarray(y, dtype=float), np.asarray(predicted, dtype=float)
    return {
        "pearson": correlation(actual, said),
        "spearman": correlation(rankdata(actual), rankdata(said)),
        "rmse": float(root_mean_squared_error(actual, said)),
    }
