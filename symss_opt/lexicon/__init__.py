"""Word-by-word similarity from WordNet, as arrays."""

from symss_opt.lexicon.similarity import (
    Measure,
    check_measure,
    prepare,
    similarity_blocks,
    word_similarity,
    word_similarity_matrix,
)
from symss_opt.lexicon.vectors import word_vector
from symss_opt.lexicon.words import (
    Entry,
    Key,
    are_main_synonyms,
    entry,
    has_entry,
    has_sense,
    rarity,
)

__all__ = [
    "Entry",
    "Key",
    "Measure",
    "are_main_synonyms",
    "check_measure",
    "entry",
    "has_entry",
    "has_sense",
    "prepare",
    "rarity",
    "similarity_blocks",
    "word_similarity",
    "word_similarity_matrix",
    "word_vector",
]
