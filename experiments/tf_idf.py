"""What the tf-idf baselines share. Each fits its own vectorizer."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer


def cosines(vectorizer: TfidfVectorizer, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    """Score pairs by the cosine of their vectors, which have length 1."""
    first, second = (vectorizer.transform(side) for side in zip(*pairs, strict=True))
    return np.asarray(first.multiply(second).sum(axis=1)).ravel()
