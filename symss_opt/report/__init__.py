"""Plots as matplotlib axes, and reports as self-contained HTML files."""

from symss_opt.report.fit_plots import plot_confusion, plot_convergence, plot_predictions
from symss_opt.report.pages import write_comparison_report, write_fit_report
from symss_opt.report.weight_plots import plot_transfer, plot_weights

__all__ = [
    "plot_confusion",
    "plot_convergence",
    "plot_predictions",
    "plot_transfer",
    "plot_weights",
    "write_comparison_report",
    "write_fit_report",
]
