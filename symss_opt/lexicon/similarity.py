"""Word similarity by any measure: for one pair, for two lists, and for many small blocks."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from symss_opt._errors import unknown_name
from symss_opt._names import DEFAULT_LANGUAGE, MEASURES
from symss_opt.languages import check_language
from symss_opt.lexicon.custom import CustomMeasure, custom_similarity, with_pos
from symss_opt.lexicon.database import wordnet_arrays
from symss_opt.lexicon.hso import hso_block
from symss_opt.lexicon.raw import raw_similarity
from symss_opt.lexicon.taxonomy import share_a_taxonomy, taxonomy_block
from symss_opt.lexicon.translations import translation_arrays, translations
from symss_opt.lexicon.vectors import model_block, vector_arrays, vector_block
from symss_opt.lexicon.words import Key, Query, look_up

Measure = str | CustomMeasure

_POS_NAMES = {
    "n": "n noun propn nn nns nnp nnps",
    "v": "v verb aux vb vbd vbg vbn vbp vbz",
    "a": "a s adj adjective jj jjr jjs",
    "r": "r adv adverb rb rbr rbs",
}
_POS = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}


def word_similarity(
    word_a: str,
    word_b: str,
    *,
    pos: str | None = "n",
    measure: Measure = "vector",
    raw: bool = False,
    language: str = DEFAULT_LANGUAGE,
) -> float:
    """Measure how similar two words are, from WordNet 3.0.

    Parameters
    ----------
    word_a, word_b : str
        Words in any case and inflection, compounds such as ``"ice cream"``, or single senses
        such as ``"dog#n#1"``.
    pos : str or None, default="n"
        ``"n"``, ``"v"``, ``"a"`` or ``"r"``, or a tag such as ``"VERB"`` or ``"NNS"``. With None
        or any other tag, the senses of all four count.
    measure : {"vector", "path", "res", "lin", "jcn", "hso"} or callable, default="vector"
        A callable takes ``(word_a, word_b, pos)``, or just the two words. Its number is clipped
        to [0, 1], and None or NaN counts as 0.
    raw : bool, default=False
        Give the value of WordNet::Similarity 2.05, on its own scale, or NaN where it has none.
        For ``"vector"`` this is the plain cosine of our vectors.
    language : {"en", "es"}, default="en"
        Spanish words are mapped to WordNet's synsets. Where one is not, the cosine of the Spanish
        model's vectors stands in for any named measure, unless ``raw``.

    Returns
    -------
    float
        Unless ``raw``, a symmetric value in [0, 1]: 1 for the same word and for synonyms, and 0
        for an unknown word with any other.

    See Also
    --------
    word_similarity_matrix : The same values for two lists of words, much faster.

    Examples
    --------
    >>> word_similarity("Cars", "automobile")
    1.0
    >>> round(word_similarity("car", "bicycle", measure="res", raw=True), 2)
    6.31
    """
    return word_similarity_matrix(
        [word_a], [word_b], pos=pos, measure=measure, raw=raw, language=language
    ).item()


def word_similarity_matrix(
    words_a: Iterable[str],
    words_b: Iterable[str],
    *,
    pos: str | None = "n",
    measure: Measure = "vector",
    raw: bool = False,
    language: str = DEFAULT_LANGUAGE,
) -> np.ndarray:
    """Measure the similarity of every word in one list with every word in another.

    Parameters
    ----------
    words_a, words_b : iterable of str
        The words of the rows, and those of the columns.
    pos, measure, raw, language
        As for `word_similarity`. Raw values and callables are computed pair by pair.

    Returns
    -------
    ndarray of shape (n_words_a, n_words_b)

    Examples
    --------
    >>> word_similarity_matrix(["dog", "car"], ["cat", "automobile"], measure="path").round(2)
    array([[0.2 , 0.11],
           [0.2 , 1.  ]])
    """
    check_measure(measure)
    check_language(language)
    tag = _POS.get(str(pos).lower(), "")
    rows, columns = _queries(words_a, tag, language), _queries(words_b, tag, language)
    if not raw:
        return _block(rows, columns, measure)
    if callable(measure):
        custom = with_pos(measure)
        return _pair_by_pair(rows, columns, lambda a, b: custom(a[0], b[0], tag))
    return _pair_by_pair(rows, columns, lambda a, b: raw_similarity(a, b, measure))


def similarity_blocks(
    blocks: Sequence[tuple[Sequence[Key], Sequence[Key]]],
    measure: Measure,
    language: str = DEFAULT_LANGUAGE,
) -> list[np.ndarray]:
    """Return the normalised matrix of each block of rows and columns, in any parts of speech."""
    check_measure(measure)
    return [
        _block([(*key, language) for key in rows], [(*key, language) for key in columns], measure)
        for rows, columns in blocks
    ]


def check_measure(measure: object) -> None:
    """Refuse anything but a callable or the name of a measure."""
    if not (callable(measure) or (isinstance(measure, str) and measure in MEASURES)):
        raise unknown_name("word measure", measure, MEASURES)


def prepare(language: str = DEFAULT_LANGUAGE) -> None:
    """Fetch WordNet and build all that the measures need, where the cache lacks it."""
    wordnet_arrays()
    vector_arrays()
    translation_arrays(language)


def _queries(words: Iterable[str], pos: str, language: str) -> list[Query]:
    if isinstance(words, str):
        raise TypeError(
            f"Expected a list of words, but got the string {words!r}. Put it in a list."
        )
    keys = [(word, pos, language) for word in words]
    for word, *_ in keys:
        if not isinstance(word, str):
            raise TypeError(f"A word must be a string, but got {word!r}. Drop or convert it.")
    return keys


def _block(rows: Sequence[Query], columns: Sequence[Query], measure: Measure) -> np.ndarray:
    if not (rows and columns):
        return np.zeros((len(rows), len(columns)))
    if callable(measure):
        return _pair_by_pair(rows, columns, partial(custom_similarity, with_pos(measure)))
    if measure == "vector":
        block = vector_block(rows, columns)
    elif measure == "hso":
        block = hso_block(rows, columns)
    else:
        block = taxonomy_block(rows, columns, measure)
        covered = share_a_taxonomy(rows, columns)
        if not covered.all():
            block = np.where(covered, block, vector_block(rows, columns))
    if translations(rows[0][2]):
        first, second = ([bool(look_up(*key).senses) for key in keys] for keys in (rows, columns))
        if not (all(first) and all(second)):
            block = np.where(np.outer(first, second), block, model_block(rows, columns))
    _mark_synonyms(block, rows, columns)
    return block


def _mark_synonyms(block: np.ndarray, rows: Sequence[Query], columns: Sequence[Query]) -> None:
    """Set to 1 the pairs that are one word, or that share a synset."""
    known = [look_up(*key).identities for key in columns]
    anywhere = frozenset().union(*known)
    for row, key in enumerate(rows):
        if shared := look_up(*key).identities & anywhere:
            block[row, [i for i, found in enumerate(known) if not shared.isdisjoint(found)]] = 1.0


def _pair_by_pair(
    rows: Sequence[Query], columns: Sequence[Query], score: Callable[[Query, Query], float]
) -> np.ndarray:
    values = [score(a, b) for a in rows for b in columns]
    return np.array(values, float).reshape(len(rows), len(columns))
