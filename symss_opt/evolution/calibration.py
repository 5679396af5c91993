"""From raw scores to what a profile shows: its floor, and its line to ratings or to log-odds."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from symss_opt.evolution.sample import Sample
from symss_opt.scoring import to_similarity

#: The share of training pairs that may lie under the floor and so show as similarity 0.
_FLOOR_QUANTILE = 0.01


def floor_of(sample: Sample, raw: np.ndarray) -> float:
    """Return the raw score that is shown as similarity 0."""
    low = np.quantile(raw, _FLOOR_QUANTILE, weights=sample.weight, method="inverted_cdf")
    return min(float(low), 0.0)


def with_threshold(cut: float, floor: float, *, is_on_grid: bool) -> tuple[float, float]:
    """Return the floor and, on its scale, the threshold. The paper's grid keeps the raw scale."""
    # Under the floor every pair shows as 0, so the threshold has to lie above it.
    floor = 0.0 if is_on_grid else floor if floor < cut else cut - 0.01 * (1 - cut)
    return floor, float(to_similarity(cut, floor))


def rating_line(sample: Sample, similarity: np.ndarray) -> dict[str, float]:
    """Fit the ratings by least squares. With named features, keep them within their range."""
    share = sample.weight / sample.weight.sum()
    centred, level = similarity - share @ similarity, share @ sample.y
    varies = np.ptp(similarity) > 1e-12
    slope = share @ (centred * (sample.y - level)) / (share @ centred**2) if varies else 0.0
    line = {"intercept": level - slope * (share @ similarity), "slope": slope}
    if not sample.matrix.is_own:
        line |= {"low": sample.y.min(), "high": sample.y.max()}
    return {name: float(value) for name, value in line.items()}


def odds_line(sample: Sample, similarity: np.ndarray, threshold: float) -> dict[str, float]:
    """Fit the log-odds of a paraphrase, with even odds at the threshold."""
    margin = similarity - threshold
    # Platt's softened labels keep the slope finite where the classes are apart.
    soft = (sample.y * sample.size + 1) / (sample.size + 2)

    def gradient(slope: float) -> float:
        return sample.weight @ (margin * (soft - expit(slope * margin)))

    low, high = np.array([1e-2, 1e6]) / max(np.abs(margin).max(), 1e-6)
    if gradient(low) > 0 > gradient(high):
        slope = brentq(gradient, low, high, maxiter=500)
    else:
        slope = high if gradient(high) > 0 else low
    return {"intercept": float(-slope * threshold), "slope": float(slope)}
