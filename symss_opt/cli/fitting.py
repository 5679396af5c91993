"""The steps of ``symss fit``, and the files that it leaves."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sklearn.base import is_classifier

from symss_opt._files import whole_file, writable
from symss_opt._progress import note
from symss_opt.analysis import FitResult, Split, evaluate_fit
from symss_opt.cli import experiment
from symss_opt.cli.features_file import columns_of
from symss_opt.cli.settings import Settings
from symss_opt.cli.sources import Source, matrix_of, transformer_for
from symss_opt.cli.streams import SAMPLE_CREDIT
from symss_opt.cli.terminal import json_text
from symss_opt.data import write_table
from symss_opt.estimators import check_fit
from symss_opt.estimators.base import source_profile
from symss_opt.features import RoleFeatures
from symss_opt.report import write_fit_report
from symss_opt.scoring import WeightProfile

OUTPUTS = ("profile.json", "metrics.json", "history.csv", "report.html")
_INTERRUPTED_PROFILE = "profile-interrupted.json"
#: With fewer, any weights fit perfectly and a cross-validated figure means nothing.
_FEWEST_PAIRS = 5


@contextmanager
def checkpoints_in(out: Path) -> Iterator[Path]:
    """Yield a folder for checkpoints, which outlives the block only if there is work to resume."""
    folder = out / ".checkpoint"
    with writable(out), writable(folder):
        yield folder
        shutil.rmtree(folder, ignore_errors=True)


def run(model: Any, settings: Settings, train: Source, test: Source | None) -> FitResult:
    """Check all that can be checked, then compute the features, fit and evaluate."""
    check_fit(model, train.y)
    if len(train.y) < _FEWEST_PAIRS:
        raise ValueError(
            f"{train.name} has too few pairs to fit ({len(train.y)}). Give at least "
            f"{_FEWEST_PAIRS}; it takes a few hundred to determine the weights."
        )
    if test and is_classifier(model) and (unknown := set(test.y.tolist()) - set(train.y.tolist())):
        raise ValueError(
            f"{test.name} has the label {min(unknown, key=str)!r}, which {train.name} lacks; "
            "use the same two labels in both."
        )
    base = source_profile(model.get_params(deep=False))
    prepare = partial(experiment.prepare, model) if train.is_experiment else None
    transformer = transformer_for(settings, filter(None, (train, test)), base, prepare)
    check_fit(model, train.y, transformer)
    training = _split(train, transformer, columns_of(base))
    testing = None if test is None else _split(test, transformer, list(training.X))
    try:
        model.fit(training.X, training.y)
    finally:
        # An interrupted fit leaves a profile too.
        if hasattr(model, "profile_"):
            model.profile_ = _finished(model.profile_, train, transformer)
    if getattr(model, "similar_class_", 1) != 1:
        note(f"The label '{model.similar_class_}' is taken to mean a paraphrase.")
    return replace(
        evaluate_fit(model, training, testing, n_jobs=model.n_jobs), features=transformer
    )


def save(result: FitResult, out: Path) -> None:
    """Write all the outputs under temporary names, and only then move them into place."""
    with ExitStack() as stack:
        profile, metrics, history, report = (
            stack.enter_context(whole_file(out / name)) for name in OUTPUTS
        )
        result.profile.save(profile)
        metrics.write_text(json_text(result.to_dict()) + "\n", encoding="utf-8")
        write_table(result.history, history)
        write_fit_report(result, report)
    (out / _INTERRUPTED_PROFILE).unlink(missing_ok=True)


def save_interrupted(model: Any, out: Path) -> Path:
    """Save the best weights so far, without touching the results of a finished run."""
    has_results = (out / "metrics.json").exists()
    path = out / (_INTERRUPTED_PROFILE if has_results else "profile.json")
    model.profile_.save(path)
    return path


def _split(source: Source, transformer: RoleFeatures, needed: list[str]) -> Split:
    return Split(source.name, matrix_of(source, transformer, needed), source.y, source.pairs)


def _finished(profile: WeightProfile, train: Source, transformer: RoleFeatures) -> WeightProfile:
    """Name a profile after its data."""
    signature = {"dataset": train.name, **profile.signature}
    profile = replace(profile, name=train.name.replace(SAMPLE_CREDIT, ""), signature=signature)
    return experiment.completed(profile, transformer) if train.is_experiment else profile
