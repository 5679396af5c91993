"""The score's formula, for one weight vector or a population, and the profile that stores one."""

from symss_opt.scoring.formula import PopulationScorer, raw_scores, to_similarity
from symss_opt.scoring.matrix import FeatureMatrix, Layout, read_matrix
from symss_opt.scoring.profile import WeightProfile, shipped_profiles

__all__ = [
    "FeatureMatrix",
    "Layout",
    "PopulationScorer",
    "WeightProfile",
    "raw_scores",
    "read_matrix",
    "shipped_profiles",
    "to_similarity",
]
