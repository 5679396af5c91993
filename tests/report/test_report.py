import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from sklearn.pipeline import make_pipeline

from experiments.calibration import PLANTED, Scenario, simulate
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, compare_profiles, report
from symss_opt.analysis import Split, evaluate_fit, measure_transfer
from symss_opt.analysis.landscape import landscape
from symss_opt.evolution import Objective, pareto_front

QUICK = {"n_generations": 8, "n_offspring": 40, "n_parents": 8, "random_state": 0}
MARKUP = "<script>alert(1)</script> $\\oops{$ 猫"


def splits(task):
    scenario = Scenario(task, 150, penalties=True)
    return [Split(MARKUP, *simulate(scenario, PLANTED, seed)) for seed in (0, 1)]


@pytest.fixture(scope="module")
def result():
    train, test = splits("paraphrase")
    model = SyMSSClassifier(n_bootstrap=10, **QUICK).fit(train.X, train.y)
    return evaluate_fit(model, train, test._replace(pairs=[(MARKUP, "b")] * 150))


@pytest.fixture
def ax():
    return Figure().subplots()


def read_page(path):
    """Parse a report, and check that it loads and runs nothing."""
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    assert not page.select("script, link, iframe, [href]")
    assert all(tag["src"].startswith("data:image/png") for tag in page.select("[src]"))
    return page


def test_a_fit_report_has_every_part_and_keeps_users_text_as_text(result, tmp_path):
    report.write_fit_report(result, tmp_path / "report.html")
    page = read_page(tmp_path / "report.html")
    assert len(page.select("img")) == 6
    assert MARKUP in page.h1.text
    assert MARKUP in page.details.text
    assert f"{result.metrics.loc['test', 'accuracy']:.1%}" in page.select_one(".lead").text
    assert result.profile.signature["data"] in page.dl.text


def test_a_pipeline_on_text_gets_its_errors_explained_in_words(tmp_path):
    others = ["The dog bit the man.", "A cat bit the man.", "The dog slept.", "It <i>rains</i>."]
    pairs, y = [("The dog bit the man.", other) for other in others], [5, 1, 3, 0]
    features = RoleFeatures(method="paper", measure="path")
    model = make_pipeline(features, SyMSSRegressor(**QUICK)).fit(pairs, y)
    report.write_fit_report(evaluate_fit(model, Split("four", pairs, y)), tmp_path / "report.html")
    page = read_page(tmp_path / "report.html")
    assert "cross-validated" in page.select_one(".lead").text
    assert any("<i>rains</i>" in part.text for part in page.select(".symss-explanation"))
    assert "undetermined" in page.text


@pytest.mark.filterwarnings("error")
def test_a_comparison_report_keeps_names_as_text_in_tables_and_plots(result, tmp_path):
    profiles = {MARKUP: result.profile, "_$\\b$\0": replace(result.profile, signature={})}
    comparison = compare_profiles(*profiles.values(), names=list(profiles))
    transfer = measure_transfer(profiles, {"$\\oops$": splits("similarity")})
    report.write_comparison_report(comparison, tmp_path / "report.html", transfer=transfer)
    page = read_page(tmp_path / "report.html")
    assert len(page.select("img")) == 3
    assert MARKUP in page.table.text


def test_weights_are_drawn_with_their_intervals_unless_undetermined(result, ax):
    profile = replace(result.profile, undetermined={"verb": "it never varies"})
    assert report.plot_weights(profile, ax=ax) is ax
    shown = [role for role in PLANTED if role != "verb"]
    assert ax.lines[0].get_xdata().tolist() == [profile.weights[role] for role in shown]
    bars = [tuple(segment[:, 0]) for segment in ax.collections[0].get_segments()]
    assert bars == [profile.intervals[role] for role in shown]
    assert [text.get_text() for text in ax.texts] == ["undetermined"]


def test_the_threshold_curve_passes_through_the_reported_accuracy(result, ax):
    thresholds, accuracy = report.plot_predictions(result, ax=ax).lines[0].get_data()
    at_threshold = np.interp(result.profile.threshold, thresholds, accuracy)
    assert at_threshold == pytest.approx(result.metrics.loc["test", "accuracy"])


def test_the_confusion_matrix_has_recall_and_rejection_on_its_diagonal(result, ax):
    shares = report.plot_confusion(result, ax=ax).images[0].get_array()
    expected = result.metrics.loc["test", ["recall", "rejection"]]
    assert np.diag(shares).tolist() == pytest.approx(expected.tolist())


def test_convergence_says_when_there_was_no_search(result, ax):
    train, _ = splits("similarity")
    model = SyMSSRegressor(profile=result.profile).fit(train.X, train.y)
    assert "no optimiser ran" in report.plot_convergence(model, ax=ax).texts[0].get_text()


def test_the_precision_recall_curve_passes_through_the_reported_figures(result, ax):
    curve, mark = report.plot_precision_recall(result, ax=ax).lines
    reached = result.metrics.loc["test", ["recall", "precision"]].tolist()
    assert mark.get_xydata()[0].tolist() == reached
    assert np.isclose(curve.get_xydata(), reached).all(axis=1).any()


def test_several_runs_are_drawn_by_all_the_vectors_that_they_tried(ax):
    X, y = simulate(Scenario("paraphrase"), PLANTED, 0)
    fits = {n: SyMSSClassifier(**QUICK | {"n_offspring": n}).fit(X, y) for n in (20, 40)}
    report.plot_convergence(fits, ax=ax)
    ends = [line.get_xydata()[-1].tolist() for line in ax.lines]
    assert ends == [
        [m.n_evaluations_ + m.n_estimates_, m.logbook_[-1]["best"]] for m in fits.values()
    ]
    assert [text.get_text() for text in ax.get_legend().texts] == ["20", "40"]


@pytest.mark.parametrize("names", [("subject", "verb"), ("negation", "verb")])
def test_a_landscape_peaks_at_the_fitted_weights(names, ax):
    X, y = simulate(Scenario("similarity", penalties=True), PLANTED, 0)
    objective, model = Objective(X, y), SyMSSRegressor(random_state=0).fit(X, y)
    fitted = [model.profile_.values[name] for name in names]
    peak = landscape(objective, *names, model.profile_).unstack().idxmax()
    assert peak == pytest.approx(fitted, abs=0.02)
    report.plot_landscape(objective, *names, around=model, ax=ax)
    assert ax.lines[0].get_xydata()[0] == pytest.approx(fitted)
    with pytest.raises(ValueError, match="Did you mean 'verb'"):
        report.plot_landscape(objective, "subject", "verbs", ax=ax)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("n_tasks", "count_terms"), [(1, True), (2, False), (2, True), (3, True)])
def test_a_front_reports_itself_and_keeps_names_as_text(n_tasks, count_terms, tmp_path):
    scenario = Scenario("similarity", 150, penalties=True)
    tasks = {f"{MARKUP}{i}": simulate(scenario, PLANTED, i) for i in range(n_tasks)}
    front = pareto_front(
        tasks, count_terms=count_terms, n_profiles=8, n_generations=3, random_state=0
    )
    front.write_report(tmp_path / "report.html", chosen=front.profiles[-1])
    page = read_page(tmp_path / "report.html")
    assert MARKUP in page.h1.text
    assert len(page.select("details tbody tr")) == len(front.profiles)
    assert f"{front.scores.iloc[-1, 0]:.3f}" in page.select_one("details tr.strong").text


@pytest.mark.slow
def test_writing_a_report_needs_no_pyplot(tmp_path):
    code = """
import sys
from symss_opt import compare_profiles, report
report.write_comparison_report(compare_profiles("paper-similarity", "paper-paraphrase"), "r.html")
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert "No test" in read_page(tmp_path / "r.html").text
