"""What all plots share. Nothing here changes matplotlib's settings."""

from matplotlib.axes import Axes

from symss_opt._printable import printable

#: Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
GREY = "#8a8f98"

_LONGEST_LABEL = 28


def prepare(ax: Axes | None) -> Axes:
    """Take the caller's axes, or open a figure that a notebook or ``plt.show`` displays."""
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots(layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    return ax


def label(name: object) -> str:
    """Make a user's name safe to draw: short, printable, and never read as mathematics."""
    text = printable(str(name))
    if len(text) > _LONGEST_LABEL:
        text = f"{text[: _LONGEST_LABEL // 2 - 1]}…{text[-_LONGEST_LABEL // 2 :]}"
    # A legend skips labels that start with an underscore.
    return (" " if text.startswith("_") else "") + text.replace("$", r"\$")


def say_empty(ax: Axes, message: str) -> Axes:
    """Explain why there is nothing to draw."""
    ax.text(0.5, 0.5, message, ha="center", va="center", color=GREY, transform=ax.transAxes)
    ax.set_axis_off()
    return ax
