"""Write a report as one HTML file that needs nothing else."""

import os
import warnings
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from matplotlib.figure import Figure

from symss_opt import __version__
from symss_opt._files import whole_file
from symss_opt.analysis import FitResult, ProfileComparison, display
from symss_opt.analysis.significance import LEVEL
from symss_opt.explanation import explain
from symss_opt.report.fit_plots import plot_confusion, plot_convergence, plot_predictions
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
    figures = {
        "convergence": _figure(partial(plot_convergence, result), _HALF_WIDTH, 3.4),
        "predictions": _figure(partial(plot_predictions, result), _HALF_WIDTH, 3.8),
    }
    if (determined["kind"] == "role").any():
        height = 1.1 + 0.38 * len(profile.weights)
        figures["roles"] = _figure(partial(plot_weights, result), _HALF_WIDTH, height)
    if determined["kind"].isin(["penalty", "bonus"]).any():
        draw = partial(plot_weights, result, terms="penalties")
        figures["penalties"] = _figure(draw, _HALF_WIDTH, 0.8 + 0.3 * n_factors)
    if profile.task == "paraphrase":
        figures["confusion"] = _figure(partial(plot_confusion, result), _HALF_WIDTH, 3.8)
    errors = [
        error | {"explanation": _explanation(error, profile)}
        for error in result.errors.to_dict("records")
    ]
    _write("fit.html", path, result=result, profile=profile, figures=figures, errors=errors)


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
    for terms, rows in (("roles", is_role), ("penalties", ~is_role)):
        if rows.any():
            height = min(1.2 + rows.sum() * (0.1 + 0.2 / len(comparison.profiles)), 14)
            draw = partial(plot_weights, comparison, terms=terms)
            figures[terms] = _figure(draw, _FULL_WIDTH, height)
    if transfer is not None:
        height = 1.8 + 0.5 * len(transfer.index.unique("source"))
        figures["transfer"] = _figure(partial(plot_transfer, transfer), _FULL_WIDTH, height)
    _write("comparison.html", path, comparison=comparison, figures=figures, transfer=transfer)


def _explanation(error: dict[str, Any], profile: WeightProfile) -> Markup | None:
    """Explain a pair in words, unless its texts or the means to compare them are not on record."""
    settings = (profile.features or {}).values()
    if "first" not in error or not settings or any(str(s).startswith("custom:") for s in settings):
        return None
    try:
        return Markup(explain(error["first"], error["second"], profile=profile)._repr_html_())
    except (ImportError, OSError, ValueError) as problem:
        # A stored matrix may come from a parser or an encoder that this machine lacks.
        warnings.warn(f"The report shows errors without their words: {problem}", stacklevel=1)
        return None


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
    environment.globals.update(display=display, version=__version__, level=LEVEL)
    page = environment.get_template(template).render(context)
    with whole_file(path) as partial_path:
        partial_path.write_text(page, encoding="utf-8", errors="replace")
