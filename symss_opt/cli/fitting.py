"""The steps of ``symss fit``, and the files that it leaves."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier

from symss_opt._errors import ResourceError
from symss_opt._files import whole_file, write_text
from symss_opt._progress import note
from symss_opt.analysis import FitResult, evaluate_fit, fit_experiment_one, fit_experiment_two
from symss_opt.analysis.evaluation import read_held_out_targets
from symss_opt.cli import rankings
from symss_opt.cli.outputs import figure_files
from symss_opt.cli.settings import Settings
from symss_opt.cli.sources import ReadOptions, Study, read_each, transformer_for, with_matrix
from symss_opt.cli.terminal import json_text
from symss_opt.data import held_out, write_table
from symss_opt.data.corpora import SAMPLE_CREDIT, is_corpus_name, label, locate
from symss_opt.data.layout.id_columns import NONE, IdColumns
from symss_opt.estimators import SyMSSRanker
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


def read_sources(
    task: str, data: str | None, test: str | None, how: ReadOptions, ids: IdColumns
) -> tuple[Study | None, Study | None]:
    """Read the training pairs, unless they are an experiment's, and any test pairs."""
    if data == test == "-":
        raise ValueError("Standard input can hold DATA or --test, not both. Put one in a file.")
    if data is None and task == "paraphrase":
        data = _mrpc_or_sample()
    if data and is_corpus_name(data):
        locate(data)  # If this fails, no test split is worth a try.
    if test is None and not (ids.group or ids.score):
        test = held_out(data)
    # The test pairs need no ids, but they may have a column for each rater too.
    asked = {test: IdColumns(ids.rater if ids.is_wide else None, NONE, set=ids.set), data: ids}
    sources = [source for source in (data, test) if source is not None]
    if task == "ranking":
        studies = [rankings.read_study(source, how, asked[source]) for source in sources]
        if (ids.item or ids.set) and all(study.target is None for study in studies):
            raise ValueError("Each triple is a set, so triples take no --item or --within.")
    else:
        studies = read_each(sources, task, how, asked)
    found = iter(studies)
    return None if data is None else next(found), None if test is None else next(found)


def _mrpc_or_sample() -> str:
    try:
        return locate("mrpc")[0]
    except ResourceError as error:
        note(f"MRPC is not available, so this fits the {label('sample')} instead. {error}")
        return "sample"


def run(model: Any, settings: Settings, study: Study | None, test: Study | None) -> FitResult:
    """Check all that can be checked, then compute the features, fit and evaluate."""
    if study:
        check_study(model, study, test)
        return fit(model, *with_features(model, settings, study, test))
    base = source_profile(model.get_params(deep=False))
    model.set_params(features=transformer_for(settings, [test.split] if test else [], base))
    if not isinstance(model, SyMSSRanker):
        note("Experiment II: the paper's ratings and its human word similarities")
        return fit_experiment_two(model, test and test.split._replace(X=test.split.pairs))
    note("Experiment I: the paper's mean ranks, in which 4 is the most alike")
    if test is None:
        return fit_experiment_one(model)
    test = with_features(clone(model), settings, test, None)[0]
    held = test.split._replace(X=test.split.pairs)
    return fit_experiment_one(model, held, test_groups=test.ids["set"])


def check_study(model: Any, study: Study, test: Study | None) -> None:
    """Raise now what a fit would raise about these targets and ids, before any text is parsed."""
    train = study.split
    n_pairs = round(check_fit(model, train.pairs or [], train.y, **study.arguments).copies.sum())
    if n_pairs < _FEWEST_PAIRS:
        raise ValueError(
            f"{train.name} has too few pairs to fit ({n_pairs}). Give at least "
            f"{_FEWEST_PAIRS}; it takes a few hundred to determine the weights."
        )
    if test:
        read_held_out_targets(test.split, np.unique(train.y) if is_classifier(model) else None)


def with_features(
    model: Any, settings: Settings, study: Study, test: Study | None
) -> tuple[Study, Study | None]:
    """Give the model its transformer, and the pairs their matrices; turn ranks the right way."""
    base = source_profile(model.get_params(deep=False))
    transformer = transformer_for(settings, [each.split for each in (study, test) if each], base)
    check_features(model.set_params(features=transformer), transformer)
    study = study._replace(split=with_matrix(study.split, transformer, columns_of(base)))
    test = test and test._replace(split=with_matrix(test.split, transformer, list(study.split.X)))
    if isinstance(model, SyMSSRanker):
        return rankings.oriented(study, test, settings.table("ranking").get("most_alike"))
    return study, test


def fit(model: Any, study: Study, test: Study | None, alias: str | None = None) -> FitResult:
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
    held: dict[str, Any] = {"test": test.split, "test_groups": test.ids.get("set")} if test else {}
    return evaluate_fit(model, train, **held, **study.arguments, n_jobs=model.n_jobs)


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
