"""``symss fit --by`` and ``--against``: a fit for each group or model, and one comparison."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from symss_opt._files import write_text
from symss_opt._names import FIGURE_FORMATS
from symss_opt._progress import note
from symss_opt.analysis import FitResult, ProfileComparison, compare_profiles
from symss_opt.analysis.display import number
from symss_opt.analysis.models import FORMS, model_scores, model_setting
from symss_opt.cli import fitting
from symss_opt.cli.outputs import figure_files
from symss_opt.cli.settings import Settings
from symss_opt.cli.sources import Study
from symss_opt.cli.terminal import json_text, print_table, show
from symss_opt.data.ids import read_ids
from symss_opt.data.layout.targets import as_number
from symss_opt.fitting.targets import direction
from symss_opt.report import save_figures, write_comparison_report

#: Every two groups are compared, so many more would make a report that nobody can read.
_MOST_GROUPS = 20
_OUTPUTS = ("comparison.html", "comparison.json", "comparison.csv", "comparison.tex")


def run(model: Any, settings: Settings, study: Study, test: Study | None) -> dict[str, FitResult]:
    """Check every group of a column, compute the features once, and fit each group."""
    names = study.ids["group"].unique().tolist()
    if len(names) > _MOST_GROUPS:
        raise ValueError(
            f"--by gives {len(names):,} groups, and at most {_MOST_GROUPS} can be compared."
        )
    if model.prior == "auto":
        model.set_params(prior=None)  # Its pull towards equal roles would understate differences.
    for name in names:
        try:
            fitting.check_study(model, study.group(name), test)
        except ValueError as error:
            raise ValueError(f"The group {name!r} cannot be fitted. {error}") from error
    study, test = fitting.with_features(model, settings, study, test)
    results = {}
    for place, name in enumerate(names, 1):
        note(f"Fitting {name}")
        # Any column may identify people, and a profile is made to be passed on.
        alias = f"{study.split.name}, group {place}"
        results[name] = fitting.fit(clone(model), study.group(name), test, alias)
    return results


def against(model: Any, settings: Settings, study: Study, name: str) -> dict[str, FitResult]:
    """Fit the people's ratings, and a model's scores for the same items."""
    split, setting = study.split, model_setting(name)
    if "score" in study.ids:
        scores = study.ids["score"].map(as_number)
        if scores.isna().any():
            place = f"{scores.index.name} {scores.index[scores.isna()][0]}"
            raise ValueError(f"{split.name}: {name!r} has no number on {place}; it needs all.")
    elif not setting:
        raise ValueError(f"--against takes a column of {split.name}, or {FORMS}; not {name!r}.")
    fitting.check_study(model, study, None)
    study = fitting.with_features(model, settings, study, None)[0]
    if "score" in study.ids:
        _check_rising(study, scores.to_numpy(float), name)
    else:
        features = model.features
        if any(getattr(features, kind) for kind in setting):
            raise ValueError(
                f"The features hold their own {next(iter(setting))}, whose terms would explain "
                "the model's scores in place of the roles. Fit without it."
            )
        scores = model_scores(split.pairs, name, language=features.language, n_jobs=model.n_jobs)
    note("Fitting the people")
    people = fitting.fit(clone(model), study, None, f"{split.name}, people")
    note(f"Fitting {name}")
    # A model has no raters, and says the same of an item however many people rated it.
    items = read_ids(study.arguments["items"], "item", len(split.y)).codes
    first = ~pd.Index(items).duplicated()
    means = pd.Series(np.asarray(scores)).groupby(items).transform("mean").to_numpy()
    alone = study._replace(split=study.split._replace(y=means), ids=study.ids.filter(["item"]))
    other = clone(model).set_params(standardize=False)
    found = fitting.fit(other, alone.part(first, name), None, f"{split.name}, {name}")
    return {"people" if name != "people" else "raters": people, name: found}


def compare(results: dict[str, FitResult]) -> ProfileComparison:
    """Compare the groups' profiles under the groups' names."""
    return compare_profiles(*(result.profile for result in results.values()), names=list(results))


def files(out: Path, figures: str | None) -> list[Path]:
    """List the files that `save` may write or remove, with a folder that stands for new ones."""
    folders = [out / "groups" / "1", *filter(Path.is_dir, out.glob("groups/*"))]
    found = [path for folder in folders for path in _files_of_group(folder)]
    comparison = [out / name for name in _OUTPUTS]
    return [*comparison, *figure_files(out / "figures", figures), *found]


def save(
    results: dict[str, FitResult], comparison: ProfileComparison, out: Path, figures: str | None
) -> list[str]:
    """Write a folder for each group and the comparison beside them, and name what was written."""
    folders = _folder_names(list(results))
    # First, since some disks take an earlier "Control" for this run's "control".
    for folder in set(_earlier_folders(out)) - set(folders):
        _remove_group(out / "groups" / folder)
    for folder, result in zip(folders, results.values(), strict=True):
        fitting.save(result, out / "groups" / folder, figures)
    write_text(out / "comparison.json", json_text(as_document(results, comparison)) + "\n")
    write_comparison_report(comparison, out / "comparison.html")
    for name in _OUTPUTS[2:]:
        comparison.write_table(out / name)
    if figures:
        save_figures(comparison, out / "figures", figures)
    written = [*_OUTPUTS, *["figures/"] * bool(figures)]
    return written + [f"groups/{folder}/" for folder in folders]


def as_document(results: dict[str, FitResult], comparison: ProfileComparison) -> dict[str, Any]:
    """Return the comparison, with each group's fit under ``groups``."""
    return comparison.to_dict() | {"groups": {name: r.to_dict() for name, r in results.items()}}


def print_groups(results: dict[str, FitResult], comparison: ProfileComparison) -> None:
    """Print how well each group is fitted, and the comparison."""
    rows = []
    for name, result in results.items():
        last = result.metrics.iloc[-1]
        metric = next(name for name in ("accuracy", "pearson", "in_order") if name in last)
        figures = [last[metric], last.get("reliability"), last.get("ceiling")]
        rows.append([name, str(last.name), f"{last['pairs']:,}", *map(number, figures)])
    show()
    titles = ["group", "", "pairs", metric.replace("_", " "), "reliability", "noise ceiling"]
    print_table(titles, rows, "<<>>>>")
    show(f"\n{comparison}")


def _check_rising(study: Study, scores: np.ndarray, name: str) -> None:
    """Refuse a model's distances, whose weights would differ from any people's."""
    split = study.split
    if not np.ptp(scores):
        raise ValueError(f"{split.name}: {name!r} is the same on every row, so it has no weights.")
    # A model's scores hold no raters' noise, so a few items show their direction.
    if direction(study.by_order("similarity", scores), doubt=0) < 0:
        raise ValueError(
            f"{split.name}: {name!r} falls as pairs grow more alike. If it holds distances or "
            "ranks, negate it, so that higher is more alike."
        )


def _earlier_folders(out: Path) -> list[str]:
    """Name the folders of the last comparison. Any other in ``groups`` is the user's."""
    try:
        return _folder_names(list(json.loads((out / "comparison.json").read_bytes())["groups"]))
    except (OSError, ValueError, LookupError, TypeError):
        return []


def _files_of_group(folder: Path) -> list[Path]:
    return [path for format in FIGURE_FORMATS for path in fitting.files(folder, format)]


def _remove_group(folder: Path) -> None:
    """Remove a fit's files, and their folder unless the user has put others there."""
    for path in _files_of_group(folder):
        path.unlink(missing_ok=True)
    for emptied in (folder / "figures", folder):
        with suppress(OSError):
            emptied.rmdir()


def _folder_names(names: list[str]) -> list[str]:
    """Make names that every file system takes, and tells apart."""
    stems = [re.sub(r"\W+", "-", name).strip("-")[:40] for name in names]
    if all(stems) and len({stem.casefold() for stem in stems}) == len(stems):
        return stems
    return [f"{number}-{stem}".rstrip("-") for number, stem in enumerate(stems, 1)]
