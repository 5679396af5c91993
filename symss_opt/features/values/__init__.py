"""Numbers, measures, dates, times and literals: read from a cleaned text, with no parse."""

from symss_opt.features.values.readers import read_values
from symss_opt.features.values.records import read_fields
from symss_opt.features.values.value import Value, pair_values

__all__ = ["Value", "pair_values", "read_fields", "read_values"]
