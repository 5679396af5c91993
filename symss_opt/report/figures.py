"""The figures that belong to each kind of result, at their sizes."""

import os
import warnings
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure

from symss_opt._errors import unknown_name
from symss_opt._files import whole_file
from symss_opt._names import FIGURE_FORMATS
from symss_opt.analysis import FitResult, ProfileComparison
from symss_opt.report.fit_plots import plot_confusion, plot_precision_recall, plot_predictions
from symss_opt.report.front_plots import FrontLike, plot_front
from symss_opt.report.optimiser_plots import plot_convergence
from symss_opt.report.weight_plots import plot_transfer, plot_weights
from symss_opt.scoring import WeightProfile

#: A function that takes ``ax=``, with its width and height in inches.
Drawing = tuple[Callable[..., object], float, float]

_HALF_WIDTH, _FULL_WIDTH = 5.0, 10.2
#: With no dates in them, the same result gives the same files.
_METADATA: dict[str, Any] = {
    "png": {"Software": None},
    "pdf": {"CreationDate": None},
    "svg": {"Date": None},
}


def save_figures(
    result: FitResult | ProfileComparison | FrontLike,
    folder: str | os.PathLike[str],
    format: str = "pdf",
    *,
    chosen: WeightProfile | None = None,
) -> list[Path]:
    """Save each figure of a result's report as a file of its own.

    Parameters
    ----------
    result : FitResult, ProfileComparison or Front
    folder : str or path
    format : {"pdf", "svg", "png"}, default="pdf"
    chosen : WeightProfile, optional
        The profile to mark on a front.

    Returns
    -------
    list of Path

    Examples
    --------
    >>> from symss_opt import compare_profiles
    >>> comparison = compare_profiles("paper-similarity", "paper-paraphrase")
    >>> [path.name for path in save_figures(comparison, "figures", "svg")]
    ['roles.svg', 'penalties.svg']
    """
    if format not in FIGURE_FORMATS:
        raise unknown_name("format of figures", format, FIGURE_FORMATS)
    if isinstance(result, FitResult):
        drawings = fit_drawings(result)
    elif isinstance(result, ProfileComparison):
        drawings = comparison_drawings(result)
    elif isinstance(result, FrontLike):
        drawings = front_drawings(result, chosen)
    else:
        raise TypeError(
            f"Expected a FitResult, a comparison or a front, not {type(result).__name__}."
        )
    paths = [Path(folder).expanduser() / f"{name}.{format}" for name in drawings]
    for path, drawing in zip(paths, drawings.values(), strict=True):
        with whole_file(path) as file:
            file.write_bytes(render(drawing, format))
    return paths


def fit_drawings(result: FitResult) -> dict[str, Drawing]:
    """List the figures of a fit."""
    profile, weights = result.profile, result.weights
    kinds = weights.loc[weights["determined"], "kind"]
    plots: dict[str, Callable[..., object]] = {
        "predictions": plot_predictions,
        "convergence": plot_convergence,
    }
    if profile.task == "paraphrase":
        plots |= {"confusion": plot_confusion, "precision": plot_precision_recall}
    found: dict[str, Drawing] = {
        name: (partial(plot, result), _HALF_WIDTH, 3.5) for name, plot in plots.items()
    }
    if (kinds == "role").any():
        height = 1.1 + 0.38 * len(profile.weights)
        found["roles"] = partial(plot_weights, result), _HALF_WIDTH, height
    if kinds.isin(["penalty", "bonus"]).any():
        height = 0.8 + 0.3 * (len(profile.penalties) + len(profile.bonuses))
        found["penalties"] = partial(plot_weights, result, terms="penalties"), _HALF_WIDTH, height
    return found


def comparison_drawings(
    comparison: ProfileComparison, transfer: pd.DataFrame | None = None
) -> dict[str, Drawing]:
    """List the figures of a comparison."""
    found: dict[str, Drawing] = {}
    is_role = comparison.weights["kind"] == "role"
    for terms in ("roles", "penalties"):
        if n_rows := (is_role == (terms == "roles")).sum():
            height = min(1.2 + n_rows * (0.06 + 0.3 / len(comparison.profiles)), 14)
            found[terms] = partial(plot_weights, comparison, terms=terms), _FULL_WIDTH, height
    if transfer is not None:
        height = 1.8 + 0.5 * len(transfer.index.unique("source"))
        found["transfer"] = partial(plot_transfer, transfer), _FULL_WIDTH, height
    return found


def front_drawings(front: FrontLike, chosen: WeightProfile | None) -> dict[str, Drawing]:
    """List the figure of a front."""
    return {"front": (partial(plot_front, front, chosen=chosen), _FULL_WIDTH, 4.8)}


def render(drawing: Drawing, format: str) -> bytes:
    """Draw without pyplot, and return the file's content."""
    draw, width, height = drawing
    figure, picture = Figure(figsize=(width, height), layout="constrained"), BytesIO()
    draw(ax=figure.subplots())
    # Journals refuse matplotlib's default Type 3 fonts.
    with warnings.catch_warnings(), rc_context({"pdf.fonttype": 42, "svg.hashsalt": "symss"}):
        # The font lacks many scripts; the tables beside each plot show such names in full.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(picture, format=format, dpi=170, metadata=_METADATA[format])
    return picture.getvalue()
