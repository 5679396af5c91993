"""Sentences and WordNet's glosses as running lemmas, without stop words."""

import re
from collections.abc import Iterable
from functools import cache

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from symss_opt.lexicon.source import DatabaseFiles
from symss_opt.lexicon.words import look_up
from symss_opt.syntax import Analysis

Lemmas = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")


def sentence_lemmas(text: Analysis) -> Lemmas:
    """List the parser's lemmas, without punctuation and the possessive."""
    lemmas = (token.lemma.lower() for token in text.tokens)
    return _content(lemma for lemma in lemmas if _WORD.search(lemma) and lemma != "'s")


def gloss_lemmas() -> list[Lemmas]:
    """List the lemmas of each gloss. WordNet lemmatises them, since parsing would take minutes."""
    base = cache(_base)
    glosses = (synset.gloss.lower().replace("'s", "") for synset in DatabaseFiles().synsets)
    # Stop words go first too, or "has" would become the noun "ha".
    return [_content(map(base, _content(_WORD.findall(gloss)))) for gloss in glosses]


def _content(words: Iterable[str]) -> Lemmas:
    return tuple(word for word in words if word not in ENGLISH_STOP_WORDS)


def _base(word: str) -> str:
    """Return the shortest base form, reading the word as a noun if it can be one."""
    forms = {form for form in look_up(word, "n").identities if isinstance(form, str)} - {word}
    return min(sorted(forms), key=len, default=word)
