"""Learn how much each syntactic role counts when two sentences are compared.

The names in ``__all__`` are the public interface, with those that ``symss_opt.evolution``,
``symss_opt.streaming``, ``symss_opt.analysis`` and ``symss_opt.report`` export; all else is
internal. Each name is imported on first use, so importing the package loads and downloads nothing.
"""

from typing import TYPE_CHECKING

from symss_opt._lazy import lazy_names

if TYPE_CHECKING:
    from symss_opt.analysis import compare_profiles
    from symss_opt.data import read_pairs, write_table
    from symss_opt.data.ratings import read_ratings
    from symss_opt.data.text_file import read_texts
    from symss_opt.estimators import SyMSSClassifier, SyMSSRanker, SyMSSRegressor
    from symss_opt.explanation import explain, similarity
    from symss_opt.features import RoleFeatures
    from symss_opt.lexicon import word_similarity, word_similarity_matrix
    from symss_opt.scoring import WeightProfile
    from symss_opt.search import TextIndex
    from symss_opt.syntax import extract_roles
    from symss_opt.verdict import verdicts

__version__ = "0.1.0"

__all__ = [
    "RoleFeatures",
    "SyMSSClassifier",
    "SyMSSRanker",
    "SyMSSRegressor",
    "TextIndex",
    "WeightProfile",
    "compare_profiles",
    "explain",
    "extract_roles",
    "read_pairs",
    "read_ratings",
    "read_texts",
    "similarity",
    "verdicts",
    "word_similarity",
    "word_similarity_matrix",
    "write_table",
]

_HOMES = {
    "RoleFeatures": "features",
    "SyMSSClassifier": "estimators",
    "SyMSSRanker": "estimators",
    "SyMSSRegressor": "estimators",
    "TextIndex": "search",
    "WeightProfile": "scoring",
    "compare_profiles": "analysis",
    "explain": "explanation",
    "extract_roles": "syntax",
    "read_pairs": "data",
    "read_ratings": "data.ratings",
    "read_texts": "data.text_file",
    "similarity": "explanation",
    "verdicts": "verdict",
    "word_similarity": "lexicon",
    "word_similarity_matrix": "lexicon",
    "write_table": "data",
}


__getattr__ = lazy_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
