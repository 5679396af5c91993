"""Correlate each word measure with people's ratings of English and Spanish word pairs.

The lists are Rubenstein and Goodenough's (1965), Yang and Powers's (2006) and the Spanish
Multi-SimLex (Vulić et al. 2020), read from ``wordsim/`` under ``SYMSS_DATA_DIR``.
"""

import os
import sys
from pathlib import Path

import pandas as pd

from symss_opt import word_similarity
from symss_opt._files import whole_file
from symss_opt._names import MEASURES

LISTS = {
    "RG65": ("EN-RG-65.txt", "n", "en"),
    "YP130": ("EN-YP-130.txt", "v", "en"),
    "Multi-SimLex": ("MultiSimLex_ES.txt", None, "es"),
}


def correlations(folder: Path) -> pd.DataFrame:
    """Return the Pearson and Spearman correlation of each normalised measure on each list."""
    columns = {}
    for name, (filename, pos, language) in LISTS.items():
        rated = pd.read_csv(folder / filename, sep="\t", names=["a", "b", "rating"])
        pairs = list(zip(rated["a"], rated["b"], strict=True))
        scores = pd.DataFrame(
            {
                m: [word_similarity(a, b, pos=pos, measure=m, language=language) for a, b in pairs]
                for m in MEASURES
            }
        )
        for method in ("pearson", "spearman"):
            columns[f"{name} {method.title()}"] = scores.corrwith(rated["rating"], method=method)
    return pd.DataFrame(columns).rename_axis("measure")


def main() -> None:
    """Print the table and write it to ``results/word_measures.csv``."""
    folder = Path(os.environ.get("SYMSS_DATA_DIR", ""), "wordsim")
    names = [filename for filename, *_ in LISTS.values()]
    if not all((folder / name).is_file() for name in names):
        sys.exit(f"Set SYMSS_DATA_DIR to a folder whose wordsim/ holds {', '.join(names)}.")
    table = correlations(folder).round(3)
    with whole_file("results/word_measures.csv") as path:
        table.to_csv(path)
    print(table.to_string())


if __name__ == "__main__":
    main()
