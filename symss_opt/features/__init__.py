"""Two parsed texts become one row of the feature matrix.

Each name is imported on first use, so that looking at the cache needs no numerical library and
comparing one pair needs neither pandas nor scikit-learn.
"""

from typing import TYPE_CHECKING

from symss_opt._lazy import lazy_names

if TYPE_CHECKING:
    from symss_opt.features.batches import analyse_texts
    from symss_opt.features.cache import cache_info, clear_cache
    from symss_opt.features.single import compare_texts
    from symss_opt.features.transformer import RoleFeatures

__all__ = ["RoleFeatures", "analyse_texts", "cache_info", "clear_cache", "compare_texts"]

_HOMES = {
    "RoleFeatures": "transformer",
    "analyse_texts": "batches",
    "cache_info": "cache",
    "clear_cache": "cache",
    "compare_texts": "single",
}

__getattr__ = lazy_names(__name__, _HOMES)
