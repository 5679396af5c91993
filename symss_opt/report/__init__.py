"""Plots as matplotlib axes, and reports as self-contained HTML files."""

from symss_opt.report.duplicates import write_duplicates_report
from symss_opt.report.figures import save_figures
from symss_opt.report.fit_plots import plot_confusion, plot_precision_recall, plot_predictions
from symss_opt.report.front_plots import plot_front
from symss_opt.report.optimiser_plots import plot_convergence, plot_landscape
from symss_opt.report.pages import write_comparison_report, write_fit_report, write_front_report
from symss_opt.report.weight_plots import plot_transfer, plot_weights

__all__ = [
    "plot_confusion",
    "plot_convergence",
    "plot_front",
    "plot_landscape",
    "plot_precision_recall",
    "plot_predictions",
    "plot_transfer",
    "plot_weights",
    "save_figures",
    "write_comparison_report",
    "write_duplicates_report",
    "write_fit_report",
    "write_front_report",
]
