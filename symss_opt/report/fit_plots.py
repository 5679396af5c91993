"""Plots of one fit: its search, and its predictions."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from sklearn.base import BaseEstimator
from sklearn.metrics import confusion_matrix

from symss_opt.analysis import FitResult
from symss_opt.analysis.weights import final_estimator
from symss_opt.report.style import COLOURS, GREY, prepare, say_empty


def plot_convergence(source: FitResult | BaseEstimator, *, ax: Axes | None = None) -> Axes:
    """Draw the best and the mean fitness of each generation, for every restart.

    Parameters
    ----------
    source : FitResult, or a fitted estimator or pipeline
    ax : matplotlib Axes, optional
        Where to draw; by default a new pyplot figure.

    Returns
    -------
    matplotlib Axes
    """
    history = source.history if isinstance(source, FitResult) else final_estimator(source).history_
    ax = prepare(ax)
    if history.empty:
        return say_empty(ax, "The weights were given, so there was no search.")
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


def plot_predictions(result: FitResult, *, ax: Axes | None = None) -> Axes:
    """Draw predicted against human ratings or, for paraphrases, the threshold curve.

    Parameters
    ----------
    result : FitResult
    ax : matplotlib Axes, optional

    Returns
    -------
    matplotlib Axes
    """
    ax = prepare(ax)
    if result.profile.task == "paraphrase":
        _draw_threshold_curve(ax, result)
        return ax
    human, predicted = result.predictions["target"], result.predictions["predicted"]
    crowd = len(human)
    size, opacity = np.clip(5000 / crowd, 5, 30), np.clip(400 / crowd, 0.03, 0.8)
    ax.scatter(human, predicted, s=size, alpha=opacity, color=COLOURS[0], linewidths=0)
    ax.axline((human.mean(), human.mean()), slope=1, color=GREY, linestyle=":")
    ax.set(xlabel="human rating", ylabel=f"predicted rating ({result.metrics.index[-1]})")
    return ax


def plot_confusion(result: FitResult, *, ax: Axes | None = None) -> Axes:
    """Draw the confusion matrix of a paraphrase fit, shaded by each row's shares.

    Parameters
    ----------
    result : FitResult
    ax : matplotlib Axes, optional

    Returns
    -------
    matplotlib Axes
    """
    if result.profile.task != "paraphrase":
        raise ValueError("Only a classifier has a confusion matrix; use plot_predictions.")
    ax = prepare(ax)
    rows = result.predictions
    counts = confusion_matrix(rows["target"], rows["predicted"], labels=[1, 0])
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        text, colour = f"{counts[row, column]:,}\n{share:.0%}", "white" if share > 0.6 else "black"
        ax.text(column, row, text, ha="center", va="center", color=colour, fontsize="large")
    classes = ["paraphrase", "not a paraphrase"]
    ax.set_xticks([0, 1], classes)
    ax.set_yticks([0, 1], classes, rotation=90, va="center")
    ax.set(xlabel=f"predicted ({result.metrics.index[-1]})", ylabel="label")
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return ax


def _draw_threshold_curve(ax: Axes, result: FitResult) -> None:
    scores, is_paraphrase = result.predictions["similarity"], result.predictions["target"] == 1
    chosen = result.profile.threshold or 0.0
    thresholds = np.union1d(np.linspace(0, 1, 201), [chosen])
    positive, negative = np.sort(scores[is_paraphrase]), np.sort(scores[~is_paraphrase])
    found = len(positive) - positive.searchsorted(thresholds, side="right")
    rejected = negative.searchsorted(thresholds, side="right")
    curves = {
        "accuracy": (found + rejected, len(scores), 2.5),
        "recall": (found, len(positive), 1.2),
        "rejection": (rejected, len(negative), 1.2),
    }
    for (name, (right, total, width)), colour in zip(curves.items(), COLOURS, strict=False):
        if total:
            ax.plot(thresholds, right / total, color=colour, linewidth=width, label=name)
    ax.axvline(chosen, color=GREY, linestyle="--", label="threshold")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, borderpad=0)
    ax.set(xlabel="threshold", ylabel=f"share of pairs ({result.metrics.index[-1]})", xlim=(0, 1))
