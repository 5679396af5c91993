import json
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from symss_opt import RoleFeatures, SyMSSClassifier, WeightProfile, explain, read_pairs, similarity
from symss_opt.analysis import Split, evaluate_fit
from symss_opt.cli import main
from symss_opt.features.settings import known_terms
from symss_opt.report import write_fit_report

SOURCE = '''
def shouting(pair):
    """One text shouts."""
    return float(pair.first.endswith("!") != pair.second.endswith("!")), "an exclamation mark"
'''
TEXTS = [first for first, _ in read_pairs("sample")[0][::8]]
PAIRS = [(text, text.rstrip(".") + mark) for text in TEXTS for mark in ".!"]
LABELS = [1, 0] * len(TEXTS)


def shouting(pair):
    """One text shouts."""
    return float(pair.first.endswith("!") != pair.second.endswith("!")), "an exclamation mark"


def unmatched_in_first(pair):
    return sum(match.second is None for match in pair.matches)


@pytest.fixture(scope="module")
def model():
    features = RoleFeatures(terms=[shouting])
    return SyMSSClassifier(features=features, n_generations=5, random_state=0).fit(PAIRS, LABELS)


def test_a_term_is_a_last_column_and_sees_the_texts_in_their_order():
    pairs = [
        ("Zebras eat green grass.", "Zebras eat grass."),
        ("Zebras eat grass.", "Zebras eat green grass."),
    ]
    X = RoleFeatures(terms=[shouting, unmatched_in_first]).transform(pairs)
    assert X.iloc[:, :-2].equals(RoleFeatures().transform(pairs))
    assert X.iloc[:, -2:].to_dict("list") == {
        "penalty:shouting": [0, 0],
        "penalty:unmatched_in_first": [1, 0],
    }


def test_it_fits_saves_scores_and_explains_itself(model, tmp_path):
    assert model.score(PAIRS, LABELS) == 1
    model.profile_.save(tmp_path)
    found = explain("Stop it.", "Stop it!", tmp_path, terms=[shouting])
    worst = min(found.terms, key=lambda term: term.contribution)
    assert (worst.name, worst.evidence) == ("shouting", ["an exclamation mark"])
    assert found.meanings["shouting"] == "One text shouts."
    assert found.score == similarity("Stop it.", "Stop it!", tmp_path, terms=[shouting]) < 1
    with pytest.raises(ValueError, match=r"terms=\[shouting\]"):
        explain("Stop it.", "Stop it!", tmp_path)


def test_a_profile_ignores_a_term_that_it_was_not_fitted_with():
    found = explain("Stop it.", "Stop it!", terms=[shouting])
    assert found.score == 1
    assert "shouting" not in {term.name for term in found.terms}


def test_the_report_gives_the_meanings_and_explains_with_the_term(model, tmp_path):
    wrong = Split("test", PAIRS[:4], [0, 1, 1, 0])
    write_fit_report(evaluate_fit(model, Split("train", PAIRS, LABELS), wrong), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(
        text in page for text in ("One text shouts.", "an exclamation mark", "denied in one")
    )


def negation(pair):
    return 0


def two(a, b):
    return 0


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        (shouting, "a list of functions"),
        (["shouting"], "write it with def"),
        ([lambda pair: 0], "write it with def"),
        ([two], "one argument"),
        ([negation], "named 'negation' already"),
        ([shouting, shouting], "named 'shouting' already"),
    ],
)
def test_a_wrong_term_is_refused_before_any_work(terms, message):
    with pytest.raises((TypeError, ValueError), match=message):
        RoleFeatures(terms=terms).fit(None)


@pytest.mark.parametrize("value", [None, "1", -1, float("nan"), float("inf"), (1, "a", "b")])
def test_a_wrong_value_names_the_term_and_the_pair(value):
    def odd(pair):
        return value

    with pytest.raises(ValueError, match=r"'odd' gave .* for 'Go\.' and 'Stay\.'"):
        RoleFeatures(terms=[odd]).transform([("Go.", "Stay.")])


def test_a_callable_measure_works_in_explain():
    def measure(a, b, pos):
        return 0.5

    features = RoleFeatures(measure=measure)
    profile = SyMSSClassifier(features=features, profile="general").fit(PAIRS, LABELS).profile_
    pair = "I saw a pear.", "I saw a ship."
    found = explain(*pair, profile, measure=measure)
    assert found.matches[-1].similarity == pytest.approx(0.4)
    assert found.score == pytest.approx(profile.score(features.transform([pair]))[0])
    with pytest.raises(ValueError, match="measure="):
        explain(*pair, profile)


@pytest.mark.parametrize("name", ["mine.py:shouting", "mine:shouting"])
def test_the_command_takes_terms_from_a_config_or_a_flag(tmp_path, monkeypatch, name):
    def symss(*arguments, status=0):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("symss_opt.cli.fitting.write_fit_report", lambda _, path: path.touch())
    Path("study").mkdir()
    Path("study/mine.py").write_text(SOURCE)
    config = f"n_jobs = 1\n[features]\nterms = ['{name}']\n[evolution]\nn_generations = 3\n"
    Path("study/c.toml").write_text(config)
    pd.DataFrame(PAIRS, columns=["a", "b"]).assign(label=LABELS).to_csv("d.csv", index=False)
    symss("fit", "paraphrase", "d.csv", "--config=study/c.toml", "--bootstrap=0", "--out=own")
    assert WeightProfile.load("own").penalties["shouting"] > 0
    scored = symss("score", "d.csv", "--profile=own", "--config=study/c.toml")
    assert pd.read_csv(StringIO(scored))["paraphrase"].tolist() == LABELS
    told = symss(
        "explain", "Go.", "Go!", "--profile=own", "--term=study/mine.py:shouting", "--json"
    )
    assert json.loads(told)["score"] < 1
    assert "--term FILE.py:shouting" in symss("score", "d.csv", "--profile=own", status=1)
    assert "no file" in symss("score", "d.csv", "--term=absent.py:shouting", status=1)
    assert "defines no" in symss("score", "d.csv", "--term=study/mine.py:loud", status=1)


def test_the_manual_lists_every_term_as_it_is_defined():
    manual = (Path(__file__).parents[2] / "docs/reference/terms.md").read_text(encoding="utf-8")
    rows = [f"| `{t.name}` | {t.meaning} |" for t in known_terms().values()]
    assert "\n".join(rows) in manual
