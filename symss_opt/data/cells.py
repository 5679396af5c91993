"""A cell's value with the type that its file gave it, as text and as JSON."""

import json
import math
from datetime import date, time
from decimal import Decimal
from typing import Any, Self

import numpy as np

from symss_opt.data.text import well_formed

_JSON = json.JSONEncoder(ensure_ascii=False)


class JsonFloat(float):
    """A float that remembers how it was written, since ``1.10`` or 25 digits would not survive."""

    digits: str

    def __new__(cls, digits: str) -> Self:
        """Read the number."""
        number = super().__new__(cls, digits)
        number.digits = digits
        return number


def cell_text(value: Any) -> str:
    """Give a value as text, which is empty for a missing one."""
    if isinstance(value, np.ndarray):  # pandas gives Parquet's lists so.
        value = value.tolist()
    if value is None or value != value:
        return ""
    if isinstance(value, dict | list):
        value = cell_json(value)
    return well_formed(value.decode("utf-8", "replace") if isinstance(value, bytes) else str(value))


def cell_json(value: Any) -> str:
    """Give a value as JSON, on one line. What JSON has no type for becomes a string."""
    if isinstance(value, dict):
        members = (f"{_JSON.encode(str(key))}: {cell_json(item)}" for key, item in value.items())
        return f"{{{', '.join(members)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(cell_json, value))}]"
    if isinstance(value, JsonFloat):
        return value.digits
    if isinstance(value, float | Decimal):
        return str(value) if math.isfinite(value) else "null"
    if isinstance(value, date | time):
        value = value.isoformat()
    return _JSON.encode(value if isinstance(value, str | int | None) else cell_text(value))
