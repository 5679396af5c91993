import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

from experiments.calibration import (
    PLANTED,
    SCENARIOS,
    TRADED,
    fit,
    measure,
    measure_scale,
    simulate,
)
from symss_opt import SyMSSRegressor, WeightProfile, compare_profiles


def drawn(weights, *, penalties=None, spread=0.01, n_draws=100, **fields):
    """A profile whose draws scatter around its weights."""
    generator = np.random.default_rng(0)
    values = weights | (penalties or {})
    draws = {k: np.abs(generator.normal(v, spread, n_draws)).tolist() for k, v in values.items()}
    return WeightProfile(weights=weights, penalties=penalties or {}, draws=draws, **fields)


def test_fits_find_a_trade_of_subject_and_verb_and_nothing_else():
    a, b, c = (
        fit(SCENARIOS["ratings"], weights, seed, 20)
        for seed, weights in enumerate([PLANTED, PLANTED, TRADED])
    )
    comparison = compare_profiles(a, b, c, names=["a", "b", "c"])
    assert comparison.p_value < 0.001
    assert (comparison.agreement["p_value"] < 0.05).tolist() == [False, True, True]
    verb = comparison.differences.loc["a", "c", "verb"]
    assert 0 < verb["low"] < 0.1 < verb["high"]


def test_the_order_of_profiles_and_of_their_roles_changes_no_test():
    a, b = drawn(PLANTED, spread=0.04), drawn(dict(reversed(TRADED.items())), spread=0.03)
    assert compare_profiles(a, b).p_value == pytest.approx(compare_profiles(b, a).p_value)


def test_a_profile_agrees_with_itself():
    profile = drawn(PLANTED, signature={"data": "abc"})
    comparison = compare_profiles(profile, profile)
    assert comparison.agreement.iloc[0].tolist() == pytest.approx([1, 0, 1, 1])
    assert any("same data" in note for note in comparison.notes)


@pytest.mark.parametrize(
    "other",
    [
        "paper-similarity",
        drawn(TRADED, n_draws=3),
        drawn(TRADED, spread=0, signature={"fixed": list(TRADED)}),
    ],
)
def test_there_is_no_test_without_draws_on_both_sides(other):
    comparison = compare_profiles(drawn(PLANTED), other)
    assert comparison.p_value is None
    assert comparison.differences["difference"].notna().all()
    assert comparison.differences["low"].isna().all()
    assert "No test" in str(comparison)


def test_a_profile_without_draws_leaves_the_test_to_the_others():
    a, b = drawn(PLANTED, spread=0.03, name="a"), drawn(TRADED, spread=0.03, name="b")
    comparison = compare_profiles(a, b, WeightProfile(weights=PLANTED))
    assert comparison.p_value == compare_profiles(a, b).p_value
    assert "weights of a, b" in str(comparison)


def test_four_roles_meet_five_on_the_shared_ones():
    four = {role: weight for role, weight in PLANTED.items() if role != "other"}
    comparison = compare_profiles(drawn(four), drawn(four | {"other": 0.9}))
    assert comparison.weights["weight"].groupby("profile").sum().tolist() == pytest.approx([1, 1])
    assert comparison.differences["difference"].tolist() == pytest.approx([0] * 4)
    assert "other" in comparison.notes[0]


def test_an_undetermined_role_does_not_distort_the_others():
    odd = drawn(PLANTED | {"other": 2.0}, undetermined={"other": "it never varies"})
    comparison = compare_profiles(drawn(PLANTED), odd)
    assert comparison.p_value > 0.99
    assert "other" not in comparison.weights.index.unique("term")
    assert "it never varies" in str(comparison)


def test_an_undetermined_profile_shows_no_weights_and_hides_none_of_the_others():
    a = drawn(PLANTED, penalties={"negation": 0.2}, name="a")
    two = {"subject": 0.5, "verb": 0.5}
    tiny = drawn(two, name="tiny", undetermined=dict.fromkeys(two, "too few pairs"))
    comparison = compare_profiles(a, replace(a, name="b"), tiny)
    assert set(comparison.weights.xs("negation", level="term")["kind"]) == {"penalty"}
    assert comparison.weights.loc["tiny", "weight"].isna().all()
    assert comparison.weights.loc["a", "weight"][:5].to_dict() == pytest.approx(PLANTED)
    assert comparison.agreement.loc["a", "tiny"].isna().all()
    assert comparison.p_value > 0.99


def test_penalties_are_compared_only_under_the_same_settings():
    a, b = (drawn(PLANTED, penalties={"negation": p}, features={"measure": "lin"}) for p in (0, 1))
    alike = compare_profiles(a, b)
    assert alike.p_value < 0.001 < 0.99 < alike.role_p_value
    unlike = compare_profiles(a, replace(b, features={"measure": "jcn"}))
    assert unlike.p_value > 0.99
    assert set(unlike.weights["kind"]) == {"role"}
    assert "different feature settings (measure)" in unlike.notes[0]


def test_factors_that_swell_together_in_the_draws_hide_no_difference():
    generator, method = np.random.default_rng(0), {"measure": "lin"}

    def swelling(**factors):
        profile = drawn(PLANTED, penalties=factors, n_draws=200, features=method)
        swell = np.exp(generator.normal(0, 0.7, 200))
        swollen = {name: (swell * profile.draws[name]).tolist() for name in factors}
        return replace(profile, draws=profile.draws | swollen)

    first, alike, unlike = (swelling(negation=n, antonym=9.0) for n in (2.0, 2.0, 0.0))
    assert compare_profiles(first, alike).p_value > 0.05
    found = compare_profiles(first, unlike)
    assert found.p_value < 0.001
    assert found.differences["low"].xs("negation", level="term").item() > 0


@pytest.mark.parametrize("digests", ["", "0a 0b"], ids=["independent", "paired"])
def test_undetermined_terms_cost_a_small_study_no_power(digests):
    signature = {"sampling": {"items": 16, "item_digests": digests}}

    def p_value(n_idle):
        idle = {f"term_{n}": 0.0 for n in range(n_idle)}
        fields = {"signature": signature, "undetermined": dict.fromkeys(idle, "it never varies")}
        first = drawn(PLANTED, penalties=idle, **fields)
        return compare_profiles(first, drawn(TRADED, penalties=idle, spread=0.02, **fields)).p_value

    assert p_value(30) == pytest.approx(p_value(0))
    assert p_value(30) < 0.05


@pytest.mark.parametrize("digests", ["", "0a 0b"], ids=["independent", "paired"])
def test_fixed_terms_cost_a_small_study_no_power(digests):
    def p_value(n_fixed):
        fixed = {f"term_{n}": 0.0 for n in range(n_fixed)}
        signature = {"sampling": {"items": 16, "item_digests": digests}, "fixed": [*fixed]}
        first, second = (
            drawn(PLANTED, penalties={"negation": factor} | fixed, spread=s, signature=signature)
            for factor, s in ((0.5, 0.01), (0.6, 0.02))
        )
        held = {name: [0.0] * 100 for name in fixed}
        return compare_profiles(
            *(replace(p, draws=p.draws | held) for p in (first, second))
        ).p_value

    assert p_value(30) == pytest.approx(p_value(0))
    assert p_value(30) < 0.05


def test_weights_that_sit_on_a_bound_in_every_draw_can_be_tested():
    a, b = (drawn({"subject": s, "verb": 1 - s, "object": 0.0}, spread=0) for s in (0.0, 1.0))
    assert compare_profiles(a, a).p_value == pytest.approx(1)
    assert compare_profiles(a, b).p_value < 0.001


def test_estimators_pipelines_paths_and_names_all_serve(tmp_path):
    X, y = simulate(SCENARIOS["40 ratings"], PLANTED, 0)
    pipeline = make_pipeline(SyMSSRegressor(n_generations=5, random_state=0)).fit(X, y)
    for folder in ("one", "two"):
        pipeline[-1].profile_.save(tmp_path / folder / "profile.json")
    saved = compare_profiles(tmp_path / "one", str(tmp_path / "two" / "profile.json"))
    assert list(saved.profiles) == ["one", "two"]
    comparison = compare_profiles(pipeline, pipeline[-1], tmp_path / "one", "paper-paraphrase")
    assert len(comparison.profiles) == 4
    assert comparison.agreement["distance"].iloc[:2].tolist() == pytest.approx([0, 0])


def test_the_result_reads_as_json_and_as_escaped_html():
    comparison = compare_profiles(drawn(PLANTED, name="<b>mine"), "paper-similarity")
    document = json.loads(json.dumps(comparison.to_dict(), allow_nan=False))
    assert document["p_value"] is None
    assert pd.DataFrame(document["weights"])["profile"].iloc[0] == "<b>mine"
    assert "&lt;b&gt;mine" in comparison._repr_html_()
    assert "<b>mine" not in comparison._repr_html_()


@pytest.mark.parametrize(
    ("profiles", "names", "message"),
    [
        ([drawn(PLANTED)], None, "two or more"),
        ([drawn(PLANTED), SyMSSRegressor()], None, "after calling fit"),
        ([drawn(PLANTED), drawn({"verb": 1, "topic": 1})], None, "share two roles"),
        ([drawn(PLANTED), drawn(TRADED)], ["a", "a"], "2 different names"),
    ],
)
def test_mistakes_are_named(profiles, names, message):
    with pytest.raises(ValueError, match=message):
        compare_profiles(*profiles, names=names)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["ratings", "labels", "ranks"])
def test_simulated_fits_are_calibrated(scenario, by_chance):
    rates = measure(SCENARIOS[scenario], samples=30, draws=39, trials=200)
    # Five intervals in each of 60 fits. The comparisons reuse the fits, so those are the trials.
    low, high = by_chance(0.95, 300)
    assert low <= rates["coverage"] <= high
    assert rates["false alarms, 2 profiles"] <= by_chance(0.05, 60)[1]
    assert rates["false alarms, 4 profiles"] <= by_chance(0.05, 60)[1]
    assert rates["power"] >= 0.8


@pytest.mark.slow
def test_rounding_to_a_likert_scale_raises_no_alarm_and_hides_no_difference(by_chance):
    rates = measure_scale("Likert", samples=30, draws=20, trials=100)
    assert rates["false alarms, same items"] <= by_chance(0.05, 30)[1]
    assert rates["false alarms, other items"] <= by_chance(0.05, 60)[1]
    assert rates["power"] >= 0.8
