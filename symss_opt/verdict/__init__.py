"""Whether two texts say the same: only if all that differs is known to be harmless."""

from typing import TYPE_CHECKING

from symss_opt._lazy import lazy_names

if TYPE_CHECKING:
    from symss_opt.verdict.table import verdicts

__all__ = ["verdicts"]

__getattr__ = lazy_names(__name__, {"verdicts": "table"})
