"""Fit every task with bootstrap intervals, compare the profiles, and measure their transfer."""

import json
import re
import tomllib
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any, Literal, NamedTuple

import click
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from pydantic import BaseModel, Field, ValidationError
from sklearn.model_selection import train_test_split

from experiments.translation import across_languages, translations_at_hand
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, WeightProfile, compare_profiles
from symss_opt._errors import unknown_name
from symss_opt._files import whole_file, write_text
from symss_opt._progress import note, show_progress
from symss_opt.analysis import ProfileComparison, Split, measure_transfer
from symss_opt.analysis.display import dropped_pairs
from symss_opt.analysis.evaluation import shared_pairs
from symss_opt.analysis.significance import LEVEL
from symss_opt.data import CORPORA, experiment_two_matrix, held_out, load_dataset
from symss_opt.data.corpora import is_at_hand
from symss_opt.data.writing import plain
from symss_opt.report import plot_weights, write_comparison_report

DEFAULT_CONFIG = Path(__file__).parents[1] / "configs" / "compare.toml"
ESTIMATORS = {"paraphrase": SyMSSClassifier, "similarity": SyMSSRegressor}
NAMES = {
    "experiment2": "Experiment II",
    "mrpc": "MRPC",
    "stsb": "STS-B",
    "sick": "SICK",
    "paws": "PAWS",
    "sts3k": "STS3k",
    "sample": "model-written sample",
}


class TaskSettings(BaseModel, extra="forbid"):
    """One entry of ``[[tasks]]``."""

    data: str
    name: str | None = None
    task: Literal["similarity", "paraphrase"] | None = None
    test: str | None = None
    columns: str | list[str | int] | None = None


class Settings(BaseModel, extra="forbid"):
    """The keys of ``configs/compare.toml``."""

    seed: int
    profiles: list[str]
    test_share: float = Field(gt=0, lt=1)
    estimator: dict[str, Any]
    features: dict[str, dict[str, str]] = Field(min_length=1)
    tasks: list[TaskSettings] = []


class Task(NamedTuple):
    """A task's pairs. Its splits have no ``X`` until a study computes their features."""

    kind: str
    train: Split
    test: Split


def read_settings(path: Path) -> Settings:
    """Read a config, taking what it leaves out from the default one."""
    default, given = (tomllib.loads(p.read_text("utf-8-sig")) for p in (DEFAULT_CONFIG, path))
    try:
        settings = Settings(**default | given)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "extra_forbidden":
            known = (Settings if len(fault["loc"]) == 1 else TaskSettings).model_fields
            raise unknown_name(f"key in {path}:", fault["loc"][-1], known) from error
        raise ValueError(f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from error
    settings.estimator = default["estimator"] | settings.estimator
    sections = [(settings.estimator, SyMSSRegressor())]
    sections += [(arguments, RoleFeatures()) for arguments in settings.features.values()]
    for arguments, model in sections:
        for key in arguments.keys() - model.get_params():
            raise unknown_name(f"key in {path}:", key, model.get_params())
    return settings


def load_tasks(settings: Settings) -> dict[str, Task]:
    """Read the listed tasks, or those that need no download."""
    corpora = [
        name
        for name, corpus in CORPORA.items()
        if not (corpus.bundled or corpus.original) and is_at_hand(name)
    ]
    at_hand = [TaskSettings(data=name) for name in ("experiment2", *(corpora or ["sample"]))]
    if not (settings.tasks or corpora):
        note("No corpus is under SYMSS_DATA_DIR or in the cache, so the bundled data are used.")
    tasks = {}
    for entry in settings.tasks or at_hand:
        name = entry.name or NAMES.get(entry.data, Path(entry.data).stem)
        if name in tasks:
            raise ValueError(f"Two tasks are called {name!r}; give each its own name.")
        tasks[name] = load_task(entry, settings)
    return tasks


def load_task(entry: TaskSettings, settings: Settings) -> Task:
    """Read a task's training pairs, and find or set aside its held-out pairs."""

    def read(source: str) -> Split:
        dataset = load_dataset(source, columns=entry.columns, task=entry.task)
        note(dataset.description)
        if dataset.y is None:
            raise ValueError(f"{dataset.name} has no labels or ratings; name them in `columns`.")
        return Split(dataset.name, None, dataset.y, dataset.pairs)

    train = read(entry.data)
    if entry.data == "experiment2":  # Too few to split: only the other profiles are scored on it.
        train = train._replace(X=experiment_two_matrix()[0])
        return Task("similarity", train, train)
    kind = entry.task or ("paraphrase" if len(set(train.y)) == 2 else "similarity")
    if test := entry.test or held_out(entry.data):
        return Task(kind, train, read(test))
    fit_pairs, held_pairs, fit_y, held_y = train_test_split(
        train.pairs,
        train.y,
        test_size=settings.test_share,
        random_state=settings.seed,
        stratify=train.y if kind == "paraphrase" else None,
    )
    return Task(
        kind,
        Split(f"{train.name} (seeded {1 - settings.test_share:.0%})", None, fit_y, fit_pairs),
        Split(f"{train.name} (the other {settings.test_share:.0%})", None, held_y, held_pairs),
    )


def with_features(task: Task, features: RoleFeatures) -> tuple[Split, Split]:
    """Compute a task's feature matrices, unless it brings its own."""
    if task.train.X is not None:
        return task.train, task.test
    train, test = (s._replace(X=features.transform(s.pairs)) for s in (task.train, task.test))
    return train, test


def data_notes(tasks: dict[str, Task]) -> list[str]:
    """Say which pairs each task uses, and where training sets overlap."""
    sizes = [
        f"{name}: {len(train.y):,} of {train.name}"
        + ("" if test is train else f", {len(test.y):,} of {test.name}")
        for name, (_, train, test) in tasks.items()
    ]
    notes = [f"Training and held-out pairs. {'; '.join(sizes)}."]
    for (first, a), (second, b) in combinations(tasks.items(), 2):
        if count := shared_pairs(a.train, b.train).sum():
            notes.append(f"{first} and {second} share {count:,} training pairs.")
    return notes


def run_study(
    tasks: dict[str, Task], arguments: dict[str, str], settings: Settings
) -> tuple[ProfileComparison, pd.DataFrame]:
    """Fit and compare all tasks on one kind of features."""
    features = RoleFeatures(**{"n_jobs": -1} | arguments)
    splits = {name: with_features(task, features) for name, task in tasks.items()}
    profiles = {}
    for source in settings.profiles:
        profile = WeightProfile.load(source)
        if all(getattr(features, key) == value for key, value in (profile.features or {}).items()):
            name = profile.name or source
            profiles[source if name in profiles | tasks else name] = profile
    for name, (train, _) in splits.items():
        note(f"Fitting {name}")
        # The classifier's default prior pulls the roles towards equal, and so hides differences.
        parameters = {"n_jobs": -1, "random_state": settings.seed, "prior": None}
        model = ESTIMATORS[tasks[name].kind](**parameters | settings.estimator)
        # Texts tell which pairs two tasks share. Experiment II brings its own matrix.
        has_texts = tasks[name].train.X is None
        model.set_params(features=features).fit(train.pairs if has_texts else train.X, train.y)
        profiles[name] = replace(model.profile_, name=name)
    comparison = compare_profiles(*profiles.values(), names=list(profiles))
    comparison.notes.extend(data_notes(tasks))
    if given := [name for name in profiles if name not in tasks]:
        comparison.notes.append(
            f"The training pairs of {', '.join(given)} cannot be dropped from the transfer. The "
            "paper fitted its weights on Experiment II and on 100 pairs of MRPC."
        )
    return comparison, measure_transfer(profiles, splits)


def transfer_text(transfer: pd.DataFrame) -> str:
    """Lay the transfer table out as a matrix."""
    cells = [
        "-"
        if np.isnan(row.score)
        else f"{100 * row.score:.1f} ({100 * row.gain:+z.1f}{'*' * (row.p_value < LEVEL)})"
        for row in transfer.itertuples()
    ]
    sources, targets = (transfer.index.unique(level) for level in ("source", "target"))
    matrix = pd.DataFrame(np.reshape(cells, (len(sources), -1)), list(sources), list(targets))
    return (
        "Transfer: the row's weights on the column's held-out pairs; accuracy or Pearson x 100\n"
        f"(gain over equal role weights; * p < {LEVEL} after adjustment)\n"
        f"{matrix.to_string()}\n"
        f"Held-out pairs dropped, as some task trains on them: {dropped_pairs(transfer)}."
    )


def save_study(comparison: ProfileComparison, transfer: pd.DataFrame | None, folder: Path) -> None:
    """Write the report, the tables, the profiles and a small figure."""
    write_comparison_report(comparison, folder / "report.html", transfer=transfer)
    document = comparison.to_dict()
    if transfer is not None:
        document["transfer"] = plain(transfer.reset_index()).to_dict("records")
    write_text(folder / "comparison.json", json.dumps(document, indent=1))
    for suffix in ("csv", "tex"):
        comparison.write_table(folder / f"comparison.{suffix}")
    for name, profile in comparison.profiles.items():
        stem = re.sub(r"\W+", "-", name)
        profile.save(folder / "profiles" / f"{stem}.json")
    figure = Figure(figsize=(7.5, 3.8), layout="constrained")
    plot_weights(comparison, ax=figure.subplots())
    with whole_file(folder / "weights.png") as path:
        figure.savefig(path, dpi=110, metadata={"Software": None})


@click.command(help=__doc__)
@click.option("--config", type=click.Path(dir_okay=False, path_type=Path), default=DEFAULT_CONFIG)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="results/compare")
def main(config: Path, out: Path) -> None:
    """Run one study for each kind of features in the config."""
    try:
        settings = read_settings(config)
        tasks = load_tasks(settings)
        for name, arguments in settings.features.items():
            with show_progress():
                comparison, transfer = run_study(tasks, arguments, settings)
            save_study(comparison, transfer, out / name)
            click.echo(f"\n== Features: {name} ==\n\n{comparison}\n\n{transfer_text(transfer)}")
            click.echo(f"\nReport: {out / name / 'report.html'}")
            for corpus in () if settings.tasks else translations_at_hand():
                parameters = {"random_state": settings.seed} | settings.estimator
                with show_progress():
                    comparison = across_languages(corpus, arguments, parameters)
                save_study(comparison, None, out / f"{name}-{corpus}")
                click.echo(f"\n== Features: {name}; across languages ==\n\n{comparison}")
                click.echo(f"\nReport: {out / f'{name}-{corpus}' / 'report.html'}")
    except (ValueError, OSError, ImportError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
