"""Plots of the optimiser: how runs converge, and the fitness that they climb."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TypeAlias

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from sklearn.base import BaseEstimator

from symss_opt.analysis import FitResult
from symss_opt.analysis.landscape import landscape
from symss_opt.analysis.weights import ProfileSource, as_profile, final_estimator
from symss_opt.fitting.objective import Objective
from symss_opt.report.style import COLOURS, GREY, label, prepare, say_empty

Fit: TypeAlias = FitResult | BaseEstimator

_NO_RUN = "The weights were given, so no optimiser ran."


def plot_convergence(
    source: Fit | Mapping[str, Fit] | Sequence[Fit], *, ax: Axes | None = None
) -> Axes:
    """Draw one fit's best and mean fitness by generation, or several fits' best by evaluations.

    Each restart is a line. Vectors that were only estimated count as evaluations too, so that
    estimating gives no run a head start.

    Parameters
    ----------
    source : FitResult, fitted estimator or pipeline; or a dict or list of them
    ax : matplotlib Axes, optional
        Where to draw; by default a new pyplot figure.

    Returns
    -------
    matplotlib Axes
    """
    if isinstance(source, list | tuple):
        source = {f"fit {number}": fit for number, fit in enumerate(source, 1)}
    if isinstance(source, Mapping):
        return _draw_runs({name: _history(fit) for name, fit in source.items()}, prepare(ax))
    history, ax = _history(source), prepare(ax)
    if history.empty:
        return say_empty(ax, _NO_RUN)
    for _, run in history.groupby("restart"):
        lines = [
            *ax.plot(run["generation"], run["best"], color=COLOURS[0], zorder=3),
            *ax.plot(run["generation"], run["mean"], color=GREY, linewidth=1),
        ]
    ax.legend(lines, ["best", "mean"], frameon=False, loc="lower right")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.ticklabel_format(axis="y", useOffset=False)
    ax.set(xlabel="generation", ylabel="fitness (training)")
    return ax


def plot_landscape(
    objective: Objective,
    first: str,
    second: str,
    *,
    around: ProfileSource | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw an objective's value over any two of its weights.

    Parameters
    ----------
    objective : Objective
    first, second : str
        Two of ``objective.names``, for the horizontal and the vertical axis.
    around : profile, fitted estimator, path or shipped name, optional
        Gives the other weights, and is marked. By default, ``objective.start``. The other roles
        keep their proportions.
    ax : matplotlib Axes, optional

    Returns
    -------
    matplotlib Axes
    """
    if not isinstance(objective, Objective):
        raise TypeError(f"Expected an Objective(X, y), not a {type(objective).__name__}.")
    vector = objective.start if around is None else objective.vector(as_profile(around))
    profile = objective.profile(vector)
    grid, ax = landscape(objective, first, second, profile), prepare(ax)
    # Levels by rank, or the far corners would leave the peak all one colour.
    levels = grid.stack().quantile([0, 0.2, 0.4, 0.55, 0.7, 0.8, 0.88, 0.94, 0.98, 1]).unique()
    if len(levels) < 2:
        return say_empty(ax, "The fitness does not change with these weights.")
    colours = colormaps["viridis"](np.linspace(0, 1, len(levels) - 1))
    bands = ax.contourf(grid.columns, grid.index, grid, levels=levels, colors=colours)
    ax.figure.colorbar(bands, ax=ax, ticks=levels, format="{x:.4f}", label="fitness (training)")
    place = profile.values[first], profile.values[second]
    ax.plot(*place, "o", color="white", markeredgecolor="black", clip_on=False)
    ax.set(xlabel=label(first), ylabel=label(second))
    return ax


def _history(source: Fit) -> pd.DataFrame:
    return source.history if isinstance(source, FitResult) else final_estimator(source).history_


def _draw_runs(histories: Mapping[str, pd.DataFrame], ax: Axes) -> Axes:
    if all(history.empty for history in histories.values()):
        return say_empty(ax, _NO_RUN)
    for (name, history), colour in zip(histories.items(), cycle(COLOURS)):
        for restart, run in history.groupby("restart"):
            tried, shown = run["evaluations"] + run["estimates"], None if restart else label(name)
            # The dot shows where a run ended, even one of a single generation.
            ax.plot(tried, run["best"], ".-", color=colour, label=shown, markevery=[-1])
    estimated = any(history["estimates"].any() for history in histories.values())
    ax.legend(frameon=False)
    ax.ticklabel_format(axis="y", useOffset=False)
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.set(xlabel="evaluations" + " and estimates" * estimated, ylabel="best fitness (training)")
    return ax
