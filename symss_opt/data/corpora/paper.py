"""The stimuli and human ratings of the paper's two experiments."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from symss_opt._names import ROLES
from symss_opt.data.corpora import BUNDLED

if TYPE_CHECKING:
    import pandas as pd

_TOP_OF_WORD_SCALE = 4


def _read(name: str) -> pd.DataFrame:
    import pandas as pd

    return pd.read_csv(BUNDLED / name, sep="\t")


def experiment_one() -> pd.DataFrame:
    """Return Tables 1 and 9: a frame sentence against eight with one role replaced.

    The columns are ``role``, ``relation`` (synonym or antonym), ``sentence1`` (the frame),
    ``sentence2``, ``rating`` (mean rank, 4 the most similar), ``std``, ``spanish1``, ``spanish2``.
    """
    return _read("experiment1.tsv")


def experiment_two() -> pd.DataFrame:
    """Return Tables 2 and 10: twelve pairs that differ in the word of one role.

    The columns are ``role``, ``sentence1``, ``sentence2``, ``rating`` (0 to 100), ``std``,
    ``replaced`` and ``replacement`` (the two words), ``word_norm`` (their human similarity, 0 to
    4), ``spanish1``, ``spanish2`` and ``word_similarity`` (the norm, scaled to 0 to 1).
    """
    table = _read("experiment2.tsv")
    return table.assign(word_similarity=table["word_norm"] / _TOP_OF_WORD_SCALE)


def experiment_two_matrix() -> tuple[pd.DataFrame, np.ndarray]:
    """Return Experiment II as a role-similarity matrix, and its ratings.

    All four roles count in every pair, even where a sentence has no adverbial: that is the
    convention under which Table 3's weights give the printed correlation.
    """
    import pandas as pd

    table = experiment_two()
    columns = {
        role: table["word_similarity"].where(table["role"] == role, 1.0) for role in ROLES[:4]
    }
    return pd.DataFrame(columns), table["rating"].to_numpy()
