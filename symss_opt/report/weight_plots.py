"""Plots of weights, and of how they carry between tasks."""

from itertools import cycle
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from symss_opt._errors import unknown_name
from symss_opt.analysis import FitResult, ProfileComparison
from symss_opt.analysis.significance import LEVEL
from symss_opt.analysis.weights import ProfileSource, as_profile, is_wide, weight_table
from symss_opt.report.style import COLOURS, GREY, label, prepare, say_empty

_KINDS = {"roles": ["role"], "penalties": ["penalty", "bonus"]}
_MARKERS = "osD^vPX*"


def plot_weights(
    source: ProfileSource | FitResult | ProfileComparison,
    *,
    terms: Literal["roles", "penalties"] = "roles",
    ax: Axes | None = None,
) -> Axes:
    """Draw weights with their 95% intervals. Undetermined weights are not drawn.

    A role whose interval spans over half of the whole has a hollow marker.

    Parameters
    ----------
    source : profile, fitted estimator, path, shipped name, FitResult or ProfileComparison
    terms : {"roles", "penalties"}, default="roles"
        The role weights, or the factors of the penalties and bonuses.
    ax : matplotlib Axes, optional
        Where to draw; by default a new pyplot figure.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> plot_weights("paper-similarity").get_xlabel()
    'share of the role weights'
    """
    if terms not in _KINDS:
        raise unknown_name("group of terms", terms, _KINDS)
    table = _weights_by_profile(source)
    table = table[table["kind"].isin(_KINDS[terms])]
    names = table.index.unique("term")
    drawn = table.dropna(subset="weight")
    ax = prepare(ax)
    if drawn.empty:
        return say_empty(ax, f"The data determine none of the {terms}.")
    _draw_estimates(ax, drawn, names)
    for row in np.flatnonzero(~names.isin(drawn.index.unique("term"))).tolist():
        place = ax.get_yaxis_transform()
        ax.text(0.01, row, "undetermined", color=GREY, style="italic", va="center", transform=place)
    for row in range(0, len(names), 2):
        ax.axhspan(row - 0.5, row + 0.5, color=GREY, alpha=0.09, linewidth=0)
    if terms == "roles":
        ax.axvline(1 / len(names), color=GREY, linestyle=":", label="equal weights")
    ax.set_yticks(range(len(names)), [label(name) for name in names])
    ax.tick_params(axis="y", length=0, pad=8)
    ax.set(xlabel="share of the role weights" if terms == "roles" else "factor", xlim=(0, None))
    ax.set_ylim(len(names) - 0.5, -0.5)
    if isinstance(source, ProfileComparison):
        ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
    elif terms == "roles":
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderpad=0)
    return ax


def plot_transfer(transfer: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Draw the table from `measure_transfer` as a heat map.

    Each cell shows the score and its gain over equal role weights, both times 100. The gain sets
    the colour, and is starred where it is significant.

    Parameters
    ----------
    transfer : DataFrame
    ax : matplotlib Axes, optional

    Returns
    -------
    matplotlib Axes
    """
    ax = prepare(ax)
    sources, targets = transfer.index.unique("source"), transfer.index.unique("target")
    gains = 100 * transfer["gain"].unstack().reindex(index=sources, columns=targets)
    # One outlying cell should not wash the colour out of all the others.
    limit = float(np.quantile(np.nan_to_num(np.abs(gains)), 0.9).clip(min=1))
    image = ax.imshow(gains, cmap="RdBu", vmin=-limit, vmax=limit, aspect="auto")
    for (source, target), cell in transfer.iterrows():
        gain, star = 100 * cell["gain"], "*" if cell["p_value"] < LEVEL else ""
        text = "too few\nunseen pairs"
        if pd.notna(gain):
            text = f"{100 * cell['score']:.1f}\n{gain:+z.1f}{star}"
        colour = "white" if abs(gain) > 0.6 * limit else "black"
        place = targets.get_loc(target), sources.get_loc(source)
        ax.text(*place, text, ha="center", va="center", color=colour, fontsize="small")
    metrics = transfer["metric"].groupby("target").first()
    ax.set_xticks(range(len(targets)), [f"{label(name)}\n({metrics[name]})" for name in targets])
    ax.set_yticks(range(len(sources)), [label(name) for name in sources])
    ax.set(xlabel="scored on the held-out pairs of", ylabel="weights from")
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    ax.figure.colorbar(image, ax=ax, extend="both", label="gain over equal role weights × 100")
    return ax


def _weights_by_profile(source: Any) -> pd.DataFrame:
    if isinstance(source, ProfileComparison):
        return source.weights
    table = weight_table(source.profile if isinstance(source, FitResult) else as_profile(source))
    table["weight"] = table["weight"].where(table["determined"])
    return pd.concat({"": table}, names=["profile"])


def _draw_estimates(ax: Axes, table: pd.DataFrame, names: pd.Index) -> None:
    profiles = table.index.unique("profile")
    offsets = np.linspace(-0.5, 0.5, len(profiles) + 2)[1:-1]
    for name, offset, colour, marker in zip(profiles, offsets, cycle(COLOURS), cycle(_MARKERS)):
        rows = table.loc[name]
        heights = names.get_indexer(rows.index) + offset
        ax.hlines(heights, rows["low"], rows["high"], color=colour, linewidth=1.8)
        ax.plot(rows["weight"], heights, marker, color=colour, label=label(name), clip_on=False)
        if (wide := is_wide(rows).to_numpy()).any():
            hollow: dict[str, Any] = {"color": colour, "markerfacecolor": "white", "clip_on": False}
            ax.plot(rows["weight"][wide], heights[wide], marker, **hollow)
    if is_wide(table).any():
        ax.plot([], [], "o", color=GREY, markerfacecolor="white", label="wide interval")
