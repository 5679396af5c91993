"""The reports of a fit, a comparison and a front."""

import os
import warnings
from base64 import b64encode
from dataclasses import replace
from typing import Any

import pandas as pd
from markupsafe import Markup

from symss_opt._names import TERMS
from symss_opt.analysis import FitResult, ProfileComparison, comparison_result, display
from symss_opt.analysis.significance import LEVEL
from symss_opt.analysis.weights import is_wide
from symss_opt.explanation import explain
from symss_opt.features.settings import custom_name, known_term
from symss_opt.features.sources.custom import define
from symss_opt.report.figures import (
    Drawing,
    comparison_drawings,
    fit_drawings,
    front_drawings,
    render,
)
from symss_opt.report.front_plots import FrontLike, front_highlights, row_of
from symss_opt.report.page import write_page
from symss_opt.scoring import WeightProfile


def write_fit_report(result: FitResult, path: str | os.PathLike[str]) -> None:
    """Write a fit's metrics, weights, convergence, predictions, worst errors and signature.

    Parameters
    ----------
    result : FitResult
        From `symss_opt.analysis.evaluate_fit`.
    path : str or path
        The HTML file, which appears whole or not at all.
    """
    errors, explanations = result.errors.to_dict("index"), _explanations(result)
    _write(
        "fit.html",
        path,
        fit_drawings(result),
        result=result,
        profile=result.profile,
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
    drawings = comparison_drawings(comparison, transfer)
    _write("comparison.html", path, drawings, comparison=comparison, transfer=transfer)


def write_front_report(
    front: FrontLike,
    path: str | os.PathLike[str],
    *,
    chosen: WeightProfile | None = None,
    test: pd.DataFrame | None = None,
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
    test : DataFrame, optional
        From the front's ``evaluate``, to be shown beside the training scores.
    """
    row = row_of(front, chosen)
    _write(
        "front.html",
        path,
        front_drawings(front, chosen),
        front=front,
        row=row,
        test=pd.DataFrame() if test is None else test.drop(columns=TERMS, errors="ignore"),
        highlights=front_highlights(front, row),
        everything=[("chosen" * (place == row), place) for place in front.scores.index],
    )


def _meanings(result: FitResult) -> dict[str, str]:
    """Say what sets each penalty off; in a user's matrix, a name may mean anything."""
    names = result.profile.penalties if result.profile.features else ()
    ours = {name: term.meaning for name in names if (term := known_term(name))}
    custom = map(define, getattr(result.features, "terms", None) or ())
    return ours | {term.name: term.meaning for term in custom}


def _explanations(result: FitResult) -> dict[int, Markup]:
    """Explain each error in words, unless the texts or the means to compare them are lacking."""
    profile = replace(result.profile, name=result.profile.name or result.metrics["data"].iloc[0])
    custom: dict[str, Any] = {}
    if result.features is not None:
        names = "terms", "measure", "parser", "judge"
        custom = {name: getattr(result.features, name) for name in names}
    settings = (profile.features or {}) | custom
    is_custom = any(map(custom_name, settings.values()))
    # The signature has no settings where the matrix was not made from the texts.
    if "first" not in result.errors or not profile.signature.get("features") or is_custom:
        return {}
    try:
        return {
            row: Markup(explain(first, second, profile, **custom)._repr_html_())
            for row, first, second in result.errors[["first", "second"]].itertuples()
        }
    except (ImportError, OSError, ValueError) as problem:
        # A stored matrix may come from a model that this machine lacks.
        warnings.warn(f"The report shows errors without their words: {problem}", stacklevel=3)
        return {}


def _write(
    template: str, path: str | os.PathLike[str], drawings: dict[str, Drawing], **context: Any
) -> None:
    context["figures"] = {
        name: f"data:image/png;base64,{b64encode(render(drawing, 'png')).decode()}"
        for name, drawing in drawings.items()
    }
    write_page(
        template,
        path,
        display=display,
        compared=comparison_result,
        level=LEVEL,
        is_wide=is_wide,
        **context,
    )
