import json
import pickle

import numpy as np
import pandas as pd
import pytest

from symss_opt import RoleFeatures, WeightProfile
from symss_opt._names import ATTRS_KEY, ROLES, feature_columns
from symss_opt.scoring import shipped_profiles


@pytest.fixture
def profile():
    return WeightProfile(
        name="évaluation",
        task="paraphrase",
        weights={"subject": 0.1, "verb": 0.7},
        penalties={"negation": 1 / 3},
        floor=-0.2,
        threshold=0.6,
        features={"method": "paper", "encoder": None},
        signature={"seed": np.int64(1), "versions": {"wordnet": "3.0"}},
        draws={"subject": [0.1, 0.5, 0.7, 0.2], "verb": [0.9, 0.5, 0.3, 0.8]},
    )


def test_a_saved_profile_loads_unchanged(profile, tmp_path):
    profile.save(tmp_path / "new" / "profile.json")
    assert WeightProfile.load(tmp_path / "new" / "profile.json") == profile
    assert WeightProfile.load(tmp_path / "new") == profile
    document = json.loads((tmp_path / "new" / "profile.json").read_bytes())
    assert document["format_version"] == 4
    assert document["intervals"]["verb"] == [0.3, 0.9]


def test_a_profile_written_by_hand_needs_only_a_version_and_weights(tmp_path):
    path = tmp_path / "p.json"
    path.write_text('{"format_version": 1, "weights": {"subject": 1, "verb": 3}}', "utf-8-sig")
    assert WeightProfile.load(path).weights == {"subject": 0.25, "verb": 0.75}


def test_orderings_count_ties_half(profile):
    assert profile.probability_above("verb", "subject") == 0.625
    assert profile.probability_above("subject", "verb") == 0.375
    with pytest.raises(ValueError, match="Did you mean 'verb'"):
        profile.probability_above("verbs", "subject")
    with pytest.raises(ValueError, match="n_bootstrap"):
        WeightProfile.load("paper-similarity").probability_above("verb", "subject")


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("paper-similarity", [0.65293, 0.75191, 0.68669, 0.55155, 0.4]),
        ("paper-paraphrase", [0.52791, 0.59672, 0.47315, 0.22383, 0.07348]),
    ],
)
def test_the_papers_tables_ship_as_printed(name, printed):
    shipped = WeightProfile.load(name)
    assert shipped.signature["printed_weights"] == dict(zip(ROLES, printed, strict=True))
    assert list(shipped.weights.values()) == pytest.approx(np.divide(printed, sum(printed)))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.extras] * (name in ("semantic", "judged")))
        for name in shipped_profiles()
    ],
)
def test_shipped_profiles_score_text_symmetrically(name):
    shipped = WeightProfile.load(name)
    a, b = "The dog chased a cat in the garden.", "A wolf followed the rabbit."
    features = RoleFeatures(**shipped.features, cache=False)
    forward, backward, same = shipped.score(features.transform([(a, b), (b, a), (a, a)]))
    assert forward == backward < same == pytest.approx(1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 99, "novelty": 1}, "newer symss-opt.*Upgrade"),
        ({"format_version": "one"}, "not a profile"),
        ({"format": "metrics"}, "not a profile"),
        ({"weights": {}}, "damaged.*weight above 0"),
        ({"weights": {"subject": -1, "verb": 2}}, "damaged.*'subject' must be 0 or more"),
        ({"weights": {"subject": "heavy"}}, "damaged.*weights.subject"),
        ({"weights": {"subject": float("nan")}}, "damaged.*weights.subject"),
        ({"threshold": float("inf")}, "damaged.*threshold"),
        ({"floor": 1}, "damaged.*floor"),
        ({"penalites": {}}, "damaged.*penalites"),
        ({"features": {"mesure": "lin"}}, "damaged.*mesure"),
        ({"draws": {"subject": [0.5], "verb": []}}, "damaged.*draws"),
    ],
)
def test_a_faulty_file_gets_one_line_that_names_it(profile, tmp_path, change, message):
    path = tmp_path / "p.json"
    path.write_text(json.dumps(profile.to_dict() | {"signature": {}} | change))
    with pytest.raises(ValueError, match=message) as error:
        WeightProfile.load(path)
    assert str(path) in str(error.value)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("content", [b"", b'{"format_version": 1, "wei', b"[]", pickle.dumps({})])
def test_other_files_are_not_taken_for_profiles(tmp_path, content):
    (tmp_path / "p.json").write_bytes(content)
    with pytest.raises(ValueError, match="not a profile"):
        WeightProfile.load(tmp_path / "p.json")


def test_a_missing_profile_lists_the_shipped_ones():
    with pytest.raises(FileNotFoundError, match="paper-similarity"):
        WeightProfile.load("paper-similarty")


def test_features_that_do_not_match_are_refused():
    paper = WeightProfile.load("paper-similarity")

    def matrix(*penalties):
        return pd.DataFrame(1.0, index=[0], columns=feature_columns(ROLES, penalties))

    assert paper.score(matrix("unshared_role", "later")) == paper.score(matrix("unshared_role"))
    with pytest.raises(ValueError, match=r"needs the penalties unshared_role.*method='paper'"):
        paper.score(matrix())
    other_measure = matrix("unshared_role")
    other_measure.attrs[ATTRS_KEY] = {"settings": paper.features | {"measure": "lin"}}
    with pytest.raises(ValueError, match="made with measure='lin'"):
        paper.score(other_measure)


def test_features_of_another_version_get_a_warning():
    old = WeightProfile(weights={"verb": 1}, signature={"versions": {"features": 1}})
    X = pd.DataFrame({"similarity:verb": [0.5]})
    X.attrs[ATTRS_KEY] = {"versions": {"features": 9}}
    with pytest.warns(UserWarning, match="version 1 of the features, but these are version 9"):
        assert old.score(X) == [0.5]


def test_a_profile_is_saved_where_load_looks(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    profile = WeightProfile(weights={"verb": 1})
    for place in ("~/p.json", tmp_path):
        profile.save(place)
        assert WeightProfile.load(place) == profile
    assert {path.name for path in tmp_path.iterdir()} == {"p.json", "profile.json"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"weights": [0.4, 0.6]}, "dict from names to numbers"),
        ({"weights": {0: 1}}, "dict from names to numbers"),
        ({"weights": {"verb": "1"}}, "0 or more"),
        ({"weights": {"verb": 1}, "task": "paraphrases"}, "Did you mean 'paraphrase'"),
    ],
)
def test_a_profile_that_could_not_be_used_or_loaded_is_refused_when_made(fields, message):
    with pytest.raises((TypeError, ValueError), match=message):
        WeightProfile(**fields)


def test_similarities_that_would_all_be_clipped_are_noticed():
    with pytest.warns(UserWarning, match="up to 4"):
        WeightProfile(weights={"subject": 1, "verb": 1}).score([[4, 2.5]])
