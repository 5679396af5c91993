"""Plots of one fit's predictions."""

import numpy as np
from matplotlib.axes import Axes
from sklearn.metrics import confusion_matrix, precision_recall_curve

from symss_opt.analysis import FitResult
from symss_opt.fitting.fitness.order import Comparisons
from symss_opt.fitting.targets import read_order
from symss_opt.report.style import COLOURS, GREY, prepare, say_empty


def plot_predictions(result: FitResult, *, ax: Axes | None = None) -> Axes:
    """Draw predicted against human ratings, the threshold curve, or the gaps of a ranking.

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
    if result.profile.task == "ranking":
        _draw_gaps(ax, result)
        return ax
    rows, is_pooled = result.predictions, "item_mean" in result.predictions
    if is_pooled:
        rows = rows.drop_duplicates(["item_mean", "predicted"])
    human, predicted = rows["item_mean" if is_pooled else "target"], rows["predicted"]
    n_dots = len(human)
    size, opacity = np.clip(5000 / n_dots, 5, 30), np.clip(400 / n_dots, 0.03, 0.8)
    ax.scatter(human, predicted, s=size, alpha=opacity, color=COLOURS[0], linewidths=0)
    ax.axline((human.mean(), human.mean()), slope=1, color=GREY, linestyle=":")
    ax.set_xlabel("mean human rating" if is_pooled else "human rating")
    ax.set(ylabel=f"predicted rating ({result.metrics.index[-1]})")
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


def plot_precision_recall(result: FitResult, *, ax: Axes | None = None) -> Axes:
    """Draw precision against recall for a paraphrase fit, and mark its threshold.

    Parameters
    ----------
    result : FitResult
    ax : matplotlib Axes, optional

    Returns
    -------
    matplotlib Axes
    """
    if result.profile.task != "paraphrase":
        raise ValueError("Only a classifier has precision and recall; use plot_predictions.")
    ax, rows, reached = prepare(ax), result.predictions, result.metrics.iloc[-1]
    if not rows["target"].any():
        return say_empty(ax, "None of these pairs is a paraphrase.")
    precision, recall, _ = precision_recall_curve(rows["target"], rows["similarity"])
    # The last point is scikit-learn's own: no threshold gives it.
    ax.plot(recall[:-1], precision[:-1], color=COLOURS[0])
    ax.plot(reached["recall"], reached["precision"], "o", color=COLOURS[1], label="threshold")
    if wanted := result.profile.signature.get("settings", {}).get("min_precision"):
        ax.axhline(wanted, color=GREY, linestyle="--", label=f"min_precision {wanted:g}")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, borderpad=0)
    ax.set(xlabel="recall", ylabel=f"precision ({result.metrics.index[-1]})", xlim=(0, 1.02))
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


def _draw_gaps(ax: Axes, result: FitResult) -> None:
    table = result.predictions
    rows = read_order(table["predicted"].to_numpy(), table["target"], None, table["group"])
    compared = Comparisons.of(rows)
    gaps, shares = (
        compared.gaps(rows.matrix.similarity[:, 0]),
        compared.weight / compared.weight.sum(),
    )
    edges = np.linspace(-1, 1, 41) * max(np.abs(gaps).max(), 1e-9)
    sides = {"in order": gaps > 0, "not in order": gaps <= 0}
    for (name, side), colour in zip(sides.items(), COLOURS, strict=False):
        ax.hist(gaps[side], edges.tolist(), weights=shares[side], color=colour, label=name)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, borderpad=0)
    ax.set_xlabel("score of the pair judged more alike, less the other's")
    ax.set_ylabel(f"share of comparisons ({result.metrics.index[-1]})")
