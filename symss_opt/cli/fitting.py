"""The steps of ``symss fit``, and the files that it leaves."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import is_classifier

from symss_opt._files import whole_file, write_text
from symss_opt._progress import note
from symss_opt.analysis import FitResult, Split, evaluate_fit, experiment, fit_experiment_two
from symss_opt.analysis.evaluation import read_held_out_targets
from symss_opt.cli.outputs import figure_files
from symss_opt.cli.settings import Settings
from symss_opt.cli.sources import Study, transformer_for, with_matrix
from symss_opt.cli.terminal import json_text
from symss_opt.data import write_table
from symss_opt.data.corpora import SAMPLE_CREDIT
from symss_opt.estimators.base import check_features, check_fit, source_profile
from symss_opt.report import save_figures, write_fit_report
from symss_opt.streaming.features_file import columns_of

OUTPUTS = ("profile.json", "metrics.json", "history.csv", "report.html")
_INTERRUPTED_PROFILE, _CHECKPOINTS = "profile-interrupted.json", ".checkpoint"
#: With fewer, any weights fit perfectly and a cross-validated figure means nothing.
_FEWEST_PAIRS = 5


@contextmanager
def checkpoints_in(out: Path) -> Iterator[Path]:
    """Yield a folder for checkpoints, which outlives the block only if there is work to resume."""
    yield out / _CHECKPOINTS
    shutil.rmtree(out / _CHECKPOINTS, ignore_errors=True)


def checkpoint_files(out: Path) -> list[Path]:
    """List the files that `checkpoints_in` removes, with one that stands for the new ones."""
    folder = out / _CHECKPOINTS
    return [folder / "run.json", *filter(Path.is_file, folder.rglob("*"))]


def files(out: Path, figures: str | None) -> list[Path]:
    """List the files that `save` and `save_interrupted` may write or remove."""
    names = (*OUTPUTS, _INTERRUPTED_PROFILE)
    return [*(out / name for name in names), *figure_files(out / "figures", figures)]


def run(model: Any, settings: Settings, study: Study | None, test: Split | None) -> FitResult:
    """Check all that can be checked, then compute the features, fit and evaluate."""
    if study is None:
        base = source_profile(model.get_params(deep=False))
        model.set_params(features=transformer_for(settings, filter(None, [test]), base))
        note(f"{experiment.NAME}: the paper's ratings and its human word similarities")
        return fit_experiment_two(model, test and test._replace(X=test.pairs))
    check_study(model, study, test)
    return fit(model, *with_features(model, settings, study, test))


def check_study(model: Any, study: Study, test: Split | None) -> None:
    """Raise now what a fit would raise about these targets and ids, before any text is parsed."""
    train = study.split
    n_pairs = round(check_fit(model, train.pairs or [], train.y, **study.arguments).copies.sum())
    if n_pairs < _FEWEST_PAIRS:
        raise ValueError(
            f"{train.name} has too few pairs to fit ({n_pairs}). Give at least "
            f"{_FEWEST_PAIRS}; it takes a few hundred to determine the weights."
        )
    if test:
        read_held_out_targets(test, np.unique(train.y) if is_classifier(model) else None)


def with_features(
    model: Any, settings: Settings, study: Study, test: Split | None
) -> tuple[Study, Split | None]:
    """Give the model its transformer, and the pairs their matrices."""
    base = source_profile(model.get_params(deep=False))
    transformer = transformer_for(settings, filter(None, (study.split, test)), base)
    check_features(model.set_params(features=transformer), transformer)
    train = with_matrix(study.split, transformer, columns_of(base))
    return study._replace(split=train), test and with_matrix(test, transformer, list(train.X))


def fit(model: Any, study: Study, test: Split | None, alias: str | None = None) -> FitResult:
    """Fit and evaluate on pairs that have their matrices.

    The profile is named after them, unless an ``alias`` has to stand for them. It then has no
    name, so that a comparison calls it by its folder.
    """
    train = study.split
    try:
        model.fit(train.X, train.y, **study.arguments)
    finally:
        if hasattr(model, "profile_"):  # An interrupted fit leaves one too.
            model.profile_ = replace(
                model.profile_,
                name=None if alias else train.name.replace(SAMPLE_CREDIT, ""),
                signature={"dataset": alias or train.name, **model.profile_.signature},
            )
    if getattr(model, "similar_class_", 1) != 1:
        note(f"The label '{model.similar_class_}' is taken to mean a paraphrase.")
    return evaluate_fit(model, train, test, **study.arguments, n_jobs=model.n_jobs)


def save(result: FitResult, out: Path, figures: str | None) -> None:
    """Write all the outputs under temporary names, and only then move them into place."""
    with ExitStack() as stack:
        profile, metrics, history, report = (
            stack.enter_context(whole_file(out / name)) for name in OUTPUTS
        )
        result.profile.save(profile)
        write_text(metrics, json_text(result.to_dict()) + "\n")
        write_table(result.history, history)
        write_fit_report(result, report)
    if figures:
        save_figures(result, out / "figures", figures)
    (out / _INTERRUPTED_PROFILE).unlink(missing_ok=True)


def save_interrupted(model: Any, out: Path) -> Path:
    """Save the best weights so far, without touching the results of a finished run."""
    has_results = (out / "metrics.json").exists()
    path = out / (_INTERRUPTED_PROFILE if has_results else "profile.json")
    model.profile_.save(path)
    return path
