"""The aligned method: every content word is aligned, and counts under its phrase's role."""

from symss_opt.features.aligned.rows import PENALTIES, VERSION, compare

__all__ = ["PENALTIES", "VERSION", "compare"]
