"""The aligned method: every content word is aligned, and counts under its phrase's role."""

from symss_opt.features.aligned.rows import VERSION, compare
from symss_opt.features.aligned.terms import TERMS

__all__ = ["TERMS", "VERSION", "compare"]
