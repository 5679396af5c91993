import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import WeightProfile
from symss_opt._names import ROLES, feature_columns
from symss_opt.scoring import PopulationScorer, raw_scores, read_matrix

COLUMNS = [*feature_columns(ROLES, ["negation", "number"]), "bonus:cosine"]


def numbers(low, high, size):
    values = st.sampled_from([low, high]) | st.floats(max(low, 1e-3), high)
    return st.lists(values, min_size=size, max_size=size).map(np.array)


@st.composite
def rows(draw):
    mass = draw(numbers(0, 20, 5))
    return np.r_[mass * draw(numbers(0, 1, 5)), mass, draw(numbers(0, 3, 3))]


@st.composite
def profiles(draw):
    negation, number, cosine = draw(numbers(0, 2, 3))
    return WeightProfile(
        weights=dict(zip(ROLES, draw(numbers(1e-3, 10, 5)), strict=True)),
        penalties={"negation": negation, "number": number},
        bonuses={"cosine": cosine},
        floor=-draw(numbers(0, 3, 1))[0],
    )


def vector(profile):
    return np.array([*(profile.weights | profile.penalties | profile.bonuses).values()])


def test_the_papers_formula_worked_by_hand():
    # Subjects 0.5, verbs 1, two other heads at 0.2 and 0.6, and one role in a single sentence.
    X = pd.DataFrame(
        [[0.5, 1, 0, 0, 0.8, 1, 1, 0, 0, 2, 1]], columns=feature_columns(ROLES, ["unshared_role"])
    )
    weights = dict(zip(ROLES, [0.6, 0.8, 0.7, 0.5, 0.4], strict=True))
    profile = WeightProfile(weights=weights, penalties={"unshared_role": 0.05})
    assert profile.score(X) == pytest.approx([(0.3 + 0.8 + 0.32) / (0.6 + 0.8 + 0.8) - 0.05])


def test_floor_penalty_and_bonus_worked_by_hand():
    profile = WeightProfile(
        weights={"verb": 1}, penalties={"negation": 0.5}, bonuses={"cosine": 0.1}, floor=-0.25
    )
    terms = profile.contributions(
        ["similarity:verb", "penalty:negation", "bonus:cosine"], [0.5, 1, 1]
    )
    assert terms == pytest.approx({"verb": 0.4, "negation": -0.4, "cosine": 0.08, "baseline": 0.2})


def test_an_absent_role_leaves_the_ratio_and_no_role_scores_zero():
    profile = WeightProfile(weights={"subject": 1, "verb": 3})
    X = [[1, 0.2], [np.nan, 0.2], [np.nan, np.nan]]
    assert profile.score(X) == pytest.approx([0.4, 0.2, 0])


def test_columns_are_matched_by_name():
    profile = WeightProfile(weights={"subject": 1, "verb": 3})
    assert profile.score(pd.DataFrame({"verb": [1], "subject": [0]})) == [0.75]


@given(profiles(), rows())
def test_terms_sum_to_a_similarity_between_zero_and_one(profile, row):
    (similarity,) = profile.score(pd.DataFrame([row], columns=COLUMNS))
    assert 0 <= similarity <= 1
    assert sum(profile.contributions(COLUMNS, row).values()) == pytest.approx(similarity, abs=1e-12)


@given(profiles(), rows(), st.floats(1e-6, 1e6))
def test_only_the_ratios_of_role_weights_matter(profile, row, scale):
    matrix, plain = read_matrix([row], COLUMNS), vector(profile)
    scaled = plain * np.r_[[scale] * 5, [1] * 3]
    assert raw_scores(matrix, scaled) == pytest.approx(raw_scores(matrix, plain), abs=1e-12)


@given(profiles(), numbers(1e-3, 20, 5))
def test_a_perfect_match_scores_exactly_one(profile, mass):
    assert profile.score(pd.DataFrame([[*mass, *mass, 0, 0, 0]], columns=COLUMNS)) == [1]


@given(profiles(), rows(), st.integers(0, 4))
def test_a_better_match_raises_the_score_and_a_penalty_lowers_it(profile, row, role):
    better, worse = row.copy(), row.copy()
    better[role] = row[5 + role]
    worse[10] += 1
    scores = profile.score(pd.DataFrame([worse, row, better], columns=COLUMNS))
    assert scores[0] <= scores[1] <= scores[2]


@given(st.lists(profiles(), min_size=1, max_size=3), st.lists(rows(), min_size=1, max_size=4))
def test_a_pair_scores_the_same_alone_in_a_batch_and_in_a_population(population, batch):
    matrix, vectors = read_matrix(batch, COLUMNS), np.array([vector(p) for p in population])
    expected = np.array([raw_scores(matrix, v) for v in vectors])
    assert raw_scores(read_matrix(batch[-1:], COLUMNS), vectors[0]) == expected[0, -1]
    assert PopulationScorer(matrix)(vectors) == pytest.approx(expected, abs=1e-12)
    assert PopulationScorer(matrix, np.float32)(vectors) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"a__similarity:verb": [1], "b__similarity:verb": [1]}, "two terms"),
        ({"similarity:verb": [1], "mass:object": [1]}, "for every role"),
        ({"similarity:verb": [1], "mass:verb": [-1]}, "negative mass"),
        ({"similarity:verb": [1], "penalty:negation": [np.nan]}, "NaN outside"),
        ({"similarity:verb": [1], "penalty:verb": [1]}, "two terms"),
        ({"threshold": [1]}, "reserved"),
        ({"verb": [np.inf]}, "infinity"),
        ({"verb": ["A dog."]}, "numeric feature matrix"),
    ],
)
def test_a_faulty_matrix_is_refused(columns, message):
    with pytest.raises(ValueError, match=message):
        read_matrix(pd.DataFrame(columns))
