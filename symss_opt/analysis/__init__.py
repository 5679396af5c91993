"""Evaluate fits, compare profiles, and measure how weights carry from one task to another."""

from symss_opt.analysis.comparison import ProfileComparison, compare_profiles
from symss_opt.analysis.evaluation import FitResult, Split, evaluate_fit
from symss_opt.analysis.transfer import measure_transfer

__all__ = [
    "FitResult",
    "ProfileComparison",
    "Split",
    "compare_profiles",
    "evaluate_fit",
    "measure_transfer",
]
