"""``symss fit --by``: a fit for each group, and one comparison of them."""

import re
from pathlib import Path
from typing import Any

from sklearn.base import clone

from symss_opt._files import write_text
from symss_opt._progress import note
from symss_opt.analysis import FitResult, ProfileComparison, Split, compare_profiles
from symss_opt.analysis.display import number
from symss_opt.cli import fitting
from symss_opt.cli.settings import Settings
from symss_opt.cli.sources import Study
from symss_opt.cli.terminal import json_text, print_table, show
from symss_opt.data.layout.id_columns import names_a_person
from symss_opt.report import save_figures, write_comparison_report

#: Every two groups are compared, so many more would make a report that nobody can read.
_MOST_GROUPS = 20


def run(
    model: Any, settings: Settings, study: Study, test: Split | None, column: str
) -> dict[str, FitResult]:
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
        # A profile holds no participant's id.
        label = f"{study.split.name}, rater {place}" if names_a_person(column) else None
        results[name] = fitting.fit(clone(model), study.group(name), test, label)
    return results


def compare(results: dict[str, FitResult]) -> ProfileComparison:
    """Compare the groups' profiles under the groups' names."""
    return compare_profiles(*(result.profile for result in results.values()), names=list(results))


def save(
    results: dict[str, FitResult], comparison: ProfileComparison, out: Path, figures: str | None
) -> list[str]:
    """Write a folder for each group and the comparison beside them, and name what was written."""
    folders = _folder_names(list(results))
    for folder, result in zip(folders, results.values(), strict=True):
        fitting.save(result, out / "groups" / folder, figures)
    write_text(out / "comparison.json", json_text(as_document(results, comparison)) + "\n")
    write_comparison_report(comparison, out / "comparison.html")
    if figures:
        save_figures(comparison, out / "figures", figures)
    written = ["comparison.html", "comparison.json", *["figures/"] * bool(figures)]
    return written + [f"groups/{folder}/" for folder in folders]


def as_document(results: dict[str, FitResult], comparison: ProfileComparison) -> dict[str, Any]:
    """Return the comparison, with each group's fit under ``groups``."""
    return comparison.to_dict() | {"groups": {name: r.to_dict() for name, r in results.items()}}


def print_groups(results: dict[str, FitResult], comparison: ProfileComparison) -> None:
    """Print how well each group is fitted, and the comparison."""
    rows = []
    for name, result in results.items():
        last = result.metrics.iloc[-1]
        metric = "accuracy" if "accuracy" in last else "pearson"
        figures = [last[metric], last.get("reliability"), last.get("ceiling")]
        rows.append([name, str(last.name), f"{last['pairs']:,}", *map(number, figures)])
    show()
    print_table(["group", "", "pairs", metric, "reliability", "noise ceiling"], rows, "<<>>>>")
    show(f"\n{comparison}")


def _folder_names(names: list[str]) -> list[str]:
    """Make names that every file system takes, and tells apart."""
    stems = [re.sub(r"\W+", "-", name).strip("-")[:40] for name in names]
    if all(stems) and len({stem.casefold() for stem in stems}) == len(stems):
        return stems
    return [f"{number}-{stem}".rstrip("-") for number, stem in enumerate(stems, 1)]
