"""The (μ+λ) evolution strategy, its fitness functions, and the runs that make up one fit."""

from symss_opt.evolution.blas import one_blas_thread
from symss_opt.evolution.fitness import CORRELATIONS, Fitness, Objective
from symss_opt.evolution.metrics import classification_metrics, regression_metrics
from symss_opt.evolution.sample import Sample
from symss_opt.evolution.search import Problem, Search
from symss_opt.evolution.space import Space
from symss_opt.evolution.strategy import Budget
from symss_opt.evolution.thresholds import THRESHOLD_FITNESSES, best_threshold

__all__ = [
    "CORRELATIONS",
    "THRESHOLD_FITNESSES",
    "Budget",
    "Fitness",
    "Objective",
    "Problem",
    "Sample",
    "Search",
    "Space",
    "best_threshold",
    "classification_metrics",
    "one_blas_thread",
    "regression_metrics",
]
