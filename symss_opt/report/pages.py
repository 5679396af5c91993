"""Write a report as one HTML file that needs nothing else."""

import os
import warnings
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from matplotlib.figure import Figure

from symss_opt import __version__
from symss_opt._files import write_text
from symss_opt.analysis import FitResult, ProfileComparison, comparison_result, display
from symss_opt.analysis.significance import LEVEL
from symss_opt.evolution import Front
from symss_opt.explanation import explain
from symss_opt.features.own_terms import define
from symss_opt.features.settings import known_terms
from symss_opt.report.fit_plots import plot_confusion, plot_precision_recall, plot_predictions
from symss_opt.report.front_plots import plot_front, row_of
from symss_opt.report.search_plots import plot_convergence
from symss_opt.report.weight_plots import plot_transfer, plot_weights
from symss_opt.scoring import WeightProfile

_HALF_WIDTH, _FULL_WIDTH = 5.0, 10.2  # Inches.


def write_fit_report(result: FitResult, path: str | os.PathLike[str]) -> None:
    """Write a fit's metrics, weights, convergence, predictions, worst errors and signature.

    Parameters
    ----------
    result : FitResult
        From `symss_opt.analysis.evaluate_fit`.
    path : str or path
        The HTML file, which appears whole or not at all.
    """
    profile = result.profile
    weights = result.weights
    determined = weights[weights["determined"]]
    n_factors = len(profile.penalties) + len(profile.bonuses)
    row: dict[str, Callable[..., object]] = {
        "predictions": plot_predictions,
        "convergence": plot_convergence,
    }
    if profile.task == "paraphrase":
        row |= {"confusion": plot_confusion, "precision": plot_precision_recall}
    figures = {name: _figure(partial(plot, result), _HALF_WIDTH, 3.5) for name, plot in row.items()}
    if (determined["kind"] == "role").any():
        height = 1.1 + 0.38 * len(profile.weights)
        figures["roles"] = _figure(partial(plot_weights, result), _HALF_WIDTH, height)
    if determined["kind"].isin(["penalty", "bonus"]).any():
        draw = partial(plot_weights, result, terms="penalties")
        figures["penalties"] = _figure(draw, _HALF_WIDTH, 0.8 + 0.3 * n_factors)
    errors, explanations = result.errors.to_dict("index"), _explanations(result)
    _write(
        "fit.html",
        path,
        result=result,
        profile=profile,
        figures=figures,
        errors=errors,
        explanations=explanations,
        meanings=_meanings(result),
    )


def write_comparison_report(
    comparison: ProfileComparison,
    path: str | os.PathLike[str],
    *,
    transfer: pd.DataFrame | None = None,
) -> None:
    """Write a comparison's test, weights, differences, agreement and signatures.

    Parameters
    ----------
    comparison : ProfileComparison
        From `symss_opt.compare_profiles`.
    path : str or path
        The HTML file, which appears whole or not at all.
    transfer : DataFrame, optional
        From `symss_opt.analysis.measure_transfer`; adds the heat map and its table.
    """
    figures = {}
    is_role = comparison.weights["kind"] == "role"
    for terms in ("roles", "penalties"):
        if n_rows := (is_role == (terms == "roles")).sum():
            height = min(1.2 + n_rows * (0.06 + 0.3 / len(comparison.profiles)), 14)
            draw = partial(plot_weights, comparison, terms=terms)
            figures[terms] = _figure(draw, _FULL_WIDTH, height)
    if transfer is not None:
        height = 1.8 + 0.5 * len(transfer.index.unique("source"))
        figures["transfer"] = _figure(partial(plot_transfer, transfer), _FULL_WIDTH, height)
    _write("comparison.html", path, comparison=comparison, figures=figures, transfer=transfer)


def write_front_report(
    front: Front, path: str | os.PathLike[str], *, chosen: WeightProfile | None = None
) -> None:
    """Write a Pareto front's plot, its scores, and the weights at its ends and at one choice.

    Parameters
    ----------
    front : Front
        From `symss_opt.evolution.pareto_front`.
    path : str or path
        The HTML file, which appears whole or not at all.
    chosen : WeightProfile, optional
        The one of its profiles to mark. By default, the best worst case.
    """
    row = row_of(front, chosen)
    _write(
        "front.html",
        path,
        front=front,
        row=row,
        highlights=display.front_highlights(front, row),
        everything=[("chosen" * (place == row), place) for place in front.scores.index],
        figures={"front": _figure(partial(plot_front, front, chosen=chosen), _FULL_WIDTH, 4.8)},
    )


def _meanings(result: FitResult) -> dict[str, str]:
    """Say what sets each penalty off; in a user's own matrix, a name may mean anything."""
    ours = known_terms().values() if result.profile.features else ()
    own = map(define, getattr(result.features, "terms", None) or ())
    return {term.name: term.meaning for term in (*ours, *own)}


def _explanations(result: FitResult) -> dict[int, Markup]:
    """Explain each error in words, unless the texts or the means to compare them are lacking."""
    profile = replace(result.profile, name=result.profile.name or result.metrics["data"].iloc[0])
    own: dict[str, Any] = {}
    if result.features is not None:
        own = {"terms": result.features.terms, "measure": result.features.measure}
    settings = (profile.features or {}) | own
    is_custom = any(str(value).startswith("custom:") for value in settings.values())
    # The signature has no settings where the matrix was not made from the texts.
    if "first" not in result.errors or not profile.signature.get("features") or is_custom:
        return {}
    try:
        return {
            row: Markup(explain(first, second, profile, **own)._repr_html_())
            for row, first, second in result.errors[["first", "second"]].itertuples()
        }
    except (ImportError, OSError, ValueError) as problem:
        # A stored matrix may come from a parser or an encoder that this machine lacks.
        warnings.warn(f"The report shows errors without their words: {problem}", stacklevel=3)
        return {}


def _figure(draw: Callable[..., object], width: float, height: float) -> str:
    """Draw without pyplot, and return the picture as a data URI."""
    figure = Figure(figsize=(width, height), layout="constrained")
    draw(ax=figure.subplots())
    picture = BytesIO()
    with warnings.catch_warnings():
        # The font lacks many scripts; the tables beside each plot show such names in full.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(picture, format="png", dpi=170, metadata={"Software": None})
    return f"data:image/png;base64,{b64encode(picture.getvalue()).decode()}"


def _write(template: str, path: str | os.PathLike[str], **context: Any) -> None:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        display=display, compared=comparison_result, version=__version__, level=LEVEL
    )
    page = environment.get_template(template).render(context)
    write_text(path, page)
