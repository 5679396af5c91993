import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from symss_opt import SyMSSClassifier, SyMSSRegressor
from symss_opt._names import ROLES
from symss_opt.evolution import Objective

FACTORS = [0.01, 0, 0.5, 5]
LIMITS = {"fixed": {"subject": 0.3, "p0": 0.02}, "bounds": {"verb": (0.1, 0.2), "p3": (1, 2)}}


@pytest.fixture(scope="module")
def ratings(named_matrix):
    return named_matrix(400, FACTORS)


@pytest.fixture(scope="module")
def limited(ratings):
    return Objective(*ratings, max_terms=3, **LIMITS)


@pytest.mark.parametrize("settings", [{}, {"max_terms": 2}, LIMITS, {"regularization": 0}])
@pytest.mark.parametrize("estimator", [SyMSSRegressor, SyMSSClassifier])
def test_it_is_the_function_that_a_fit_maximises(estimator, settings, ratings):
    X, y = ratings
    y = y if estimator is SyMSSRegressor else np.where(y > 0.3, "alike", "unlike")
    model = estimator(n_generations=5, random_state=0, **settings).fit(X, y)
    objective = Objective(X, y, **settings)
    values = [individual.fitness.values[0] for individual in model.population_]
    assert objective(model.population_) == pytest.approx(values, abs=1e-6)
    assert values[0] == model.history_["best"].max()
    profile = objective.profile(model.logbook_[-1]["genes"])
    for field in ("values", "floor", "threshold", "calibration"):
        assert getattr(profile, field) == pytest.approx(getattr(model.profile_, field))


def test_a_correlation_starts_near_factors_that_dwarf_the_roles(named_matrix):
    objective = Objective(*named_matrix(400, [0.1, 0, 50], noise=0))
    factors = list(objective.profile(objective.start).penalties.values())
    assert factors == pytest.approx([0.1, 0, 50], rel=0.2, abs=0.05)


def test_a_gradient_method_reaches_the_fits_optimum(ratings):
    objective = Objective(*ratings)
    found = minimize(
        lambda v: -objective(v), objective.bounds.mean(axis=1), bounds=objective.bounds
    )
    best = SyMSSRegressor(random_state=0).fit(*ratings).history_["best"].max()
    assert -found.fun == pytest.approx(best, abs=1e-6)


@given(st.lists(st.floats(-1, 2) | st.sampled_from([0, 1, np.inf]), min_size=7, max_size=7))
def test_any_genes_keep_every_limit_and_come_back_from_their_profile(limited, genes):
    profile = limited.profile(genes)
    values = profile.values
    assert limited.names == [*ROLES[1:], "p1", "p2", "p3"]
    assert (values["subject"], values["p0"]) == pytest.approx((0.3, 0.02))
    assert 0.1 - 1e-12 <= values["verb"] <= 0.2 + 1e-12
    assert 1 <= values["p3"] <= 2
    assert np.count_nonzero(list(profile.penalties.values())) <= 3
    assert limited.profile(limited.vector(profile)).values == pytest.approx(values)
    assert -1 <= limited(genes) <= 1


def test_a_fitness_may_return_deaps_tuple(ratings):
    plain = Objective(*ratings, lambda y, scores: np.corrcoef(y, scores)[0, 1])
    tupled = Objective(*ratings, lambda y, scores: (np.corrcoef(y, scores)[0, 1],))
    assert (
        tupled(plain.start) == plain(plain.start) == pytest.approx(Objective(*ratings)(plain.start))
    )


@pytest.mark.parametrize(
    ("vectors", "message"),
    [(np.ones((7, 3)), "7 genes.*verb, object"), (np.full(7, np.nan), "NaN"), (0.5, "7 genes")],
)
def test_bad_vectors_are_refused(limited, vectors, message):
    with pytest.raises(ValueError, match=message):
        limited(vectors)
