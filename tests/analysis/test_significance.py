import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from symss_opt.analysis.significance import (
    Estimate,
    accuracy_gain,
    correlation_gain,
    difference_margins,
    equality_p_value,
    holm,
    skewed_intervals,
)


def mean_of(sample):
    """The mean of a sample, with draws whose covariance is that of the mean."""
    return Estimate(sample.mean(axis=0), sample / np.sqrt(len(sample)), len(sample) - 1)


def test_one_value_and_two_estimates_give_welchs_test():
    generator = np.random.default_rng(0)
    a, b = generator.normal(0, 10, (12, 1)), generator.normal(20, 40, (25, 1))
    welch = stats.ttest_ind(a[:, 0], b[:, 0], equal_var=False)
    low, high = welch.confidence_interval()
    assert equality_p_value([mean_of(a), mean_of(b)]) == pytest.approx(welch.pvalue, rel=1e-4)
    assert difference_margins(mean_of(a), mean_of(b))[0] == pytest.approx((high - low) / 2)


@pytest.mark.parametrize("sizes", [(20, 20), (20, 200), (30, 60, 200, 30)])
def test_false_alarms_stay_near_five_percent_with_unequal_covariances(sizes):
    generator = np.random.default_rng(0)
    p_values = [
        equality_p_value([mean_of(generator.normal(0, size, (size, 4))) for size in sizes])
        for _ in range(600)
    ]
    assert 0.025 < np.mean(np.less(p_values, 0.05)) < 0.08


def test_holm_against_values_worked_by_hand():
    adjusted = holm([0.04, np.nan, 0.01, 0.03, 0.9])
    np.testing.assert_allclose(adjusted, [0.09, np.nan, 0.04, 0.09, 0.9])


@given(st.lists(st.floats(0, 1), max_size=8))
def test_holm_lies_between_no_adjustment_and_bonferroni(p_values):
    adjusted, raw = holm(p_values), np.array(p_values)
    assert (raw <= adjusted).all()
    assert (adjusted <= np.minimum(1, len(raw) * raw)).all()


def test_mcnemar_counts_only_the_pairs_that_changed():
    ours = np.array([True] * 5 + [True, False] * 10)
    theirs = np.array([False] * 5 + [True, False] * 10)
    gain = accuracy_gain(ours, theirs)
    assert (gain.value, gain.p_value) == pytest.approx((5 / 25, 2 / 2**5))
    assert accuracy_gain(ours, ours) == (0, 0, 0, 1)


def test_the_correlation_test_equals_a_plain_jackknife():
    generator = np.random.default_rng(0)
    y = generator.random(30)
    a, b = y + generator.normal(0, [[0.2], [0.4]], (2, 30))
    gaps = [
        stats.pearsonr(y[kept], a[kept])[0] - stats.pearsonr(y[kept], b[kept])[0]
        for kept in ~np.eye(30, dtype=bool)
    ]
    gain = correlation_gain(y, a, b)
    margin = stats.t.isf(0.025, 29) * np.sqrt(29 * np.var(gaps))
    assert gain.high - gain.value == pytest.approx(margin)
    assert correlation_gain(y, a, 2 * a).p_value == 1
    assert np.isfinite(correlation_gain(y, a, np.ones(30))).all()


@pytest.mark.parametrize("n_draws", [10, 20, 200])
def test_skewed_intervals_cover_the_truth_even_with_few_draws(n_draws):
    generator = np.random.default_rng(0)
    values = generator.normal(size=4000)
    draws = values + generator.normal(size=(n_draws, len(values)))
    low, high = skewed_intervals(Estimate(values, draws, n_draws - 1))
    assert 0.935 < ((low < 0) & (high > 0)).mean() < 0.97
