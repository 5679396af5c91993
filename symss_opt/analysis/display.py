"""Figures as text, the same for terminals, notebooks and reports."""

import pandas as pd


def number(value: float, spec: str = ".3f") -> str:
    """Format a number, or a dash where there is none."""
    return "-" if pd.isna(value) else format(value, spec)


def p_text(p_value: float) -> str:
    """Format a p-value to no more precision than a bootstrap gives."""
    return "< 0.001" if p_value < 0.001 else number(p_value)


def with_interval(value: float, low: float, high: float, sign: str = "") -> str:
    """Format an estimate with its interval, if it has one."""
    if pd.isna(value):
        return "undetermined"
    spec = f"{sign}z.3f"
    return format(value, spec) + ("" if pd.isna(low) else f" [{low:{spec}}, {high:{spec}}]")


def dropped_pairs(transfer: pd.DataFrame) -> str:
    """Count the held-out pairs that each task of a transfer table has lost."""
    counts = transfer["dropped"].groupby("target", sort=False).min()
    return ", ".join(f"{n:,} of {name}" for name, n in counts.items() if n) or "none"
