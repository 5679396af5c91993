"""scikit-learn estimators that learn the score's weights."""

from symss_opt.estimators.classifier import SyMSSClassifier
from symss_opt.estimators.ranker import SyMSSRanker
from symss_opt.estimators.regressor import SyMSSRegressor

__all__ = ["SyMSSClassifier", "SyMSSRanker", "SyMSSRegressor"]
