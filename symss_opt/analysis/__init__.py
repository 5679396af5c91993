"""Plan studies, evaluate fits, compare profiles, and measure how weights carry between tasks."""

from symss_opt.analysis.comparison import compare_profiles
from symss_opt.analysis.comparison_result import ProfileComparison
from symss_opt.analysis.evaluation import FitResult, evaluate_fit
from symss_opt.analysis.experiment import fit_experiment_one, fit_experiment_two
from symss_opt.analysis.models import model_scores
from symss_opt.analysis.planning import StudyPlan, plan_study
from symss_opt.analysis.transfer import measure_transfer
from symss_opt.data import Split

__all__ = [
    "FitResult",
    "ProfileComparison",
    "Split",
    "StudyPlan",
    "compare_profiles",
    "evaluate_fit",
    "fit_experiment_one",
    "fit_experiment_two",
    "measure_transfer",
    "model_scores",
    "plan_study",
]
