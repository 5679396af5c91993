"""A text's words and values, read with no parse, by which most pairs are seen not to be the same.

The test errs on one side only: a pair that it lets through still gets its verdict. So a rule that
lets a word go without a partner, or gives it a new kind of partner, must be allowed for here.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, permutations, product
from numbers import Real
from typing import NamedTuple
from zlib import crc32

from symss_opt.features.values import Value
from symss_opt.languages import load_language
from symss_opt.lexicon import are_main_synonyms, has_entry
from symss_opt.lexicon.spelling import PARTS_OF_SPEECH
from symss_opt.lexicon.translations import word_index
from symss_opt.lexicon.words import look_up
from symss_opt.verdict.excerpts import without_courtesies
from symss_opt.verdict.records import record_of
from symss_opt.verdict.surface import surface_of

_WORD = re.compile(r"[^\W\d_]+")
#: "UN" and "U.N.", and the "Capt" of "Capt. Hook".
_INITIALS = re.compile(r"\b[A-Z](?:\.?[A-Z])+\b")
_CLIPPED = re.compile(r"\b[^\W\d_]{1,4}(?= ?\. ?[\dA-ZÀ-Þ])")
#: The letters of a word that its inflections share, as a rule.
_STEM = 4
#: A word with fewer letters tells nothing.
_SHORTEST = 3
#: How many words before its particle a verb may stand.
_PARTICLE_REACH = 6
_REMEMBERED = 2**16


class Sketch(NamedTuple):
    """Each field is a list with spaces between its items, which takes little memory."""

    #: The values and the stems of the content words, in no order. Duplicates usually share it.
    key: str
    #: For each value, the checksums of its readings, with commas between them.
    values: str
    #: Those outside the values, in order, in lower case and without accents.
    words: str
    #: Those of them that need a partner.
    content: str
    #: Words that may be the first letters of several, and those that may be short for one.
    initials: str
    clipped: str
    #: For a text that is just a record, a checksum that its other forms and orders share.
    record: str


def sketch_of(text: str, language: str) -> Sketch:
    """Read a text, less any greeting and thanks at its ends."""
    text = without_courtesies(text, language)
    written, values, _ = surface_of(text, language)
    ends = [0, *(at for value in values for at in value.span), len(written)]
    prose = " ".join(written[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True))
    words = _WORD.findall(prose.lower())
    stems = {_stem(word, language) for word in words}
    plain = " ".join(words).translate(load_language(language).writing.accents)
    return Sketch(
        " ".join(sorted([*filter(None, stems), *(repr(value.readings[-1]) for value in values)])),
        " ".join(sorted(map(_checksums, values))),
        plain,
        " ".join(_content(plain.split(), language)),
        " ".join(_INITIALS.findall(prose)).replace(".", "").lower(),
        " ".join(_CLIPPED.findall(written)).lower(),
        _checksum(record) if (record := record_of(text.strip())) else "",
    )


def may_be_same(a: Sketch, b: Sketch, language: str) -> bool:
    """Say whether each value and each content word of two texts could have a partner."""
    # As prose, "w=5 h=3" has five hours, and "h=3 w=5" has not.
    if a.record and a.record == b.record:
        return True
    if a.values != b.values and not (_has_values_of(a, b) and _has_values_of(b, a)):
        return False
    if _has_words_of(a, b, language) and _has_words_of(b, a, language):
        return True
    return _abbreviates(a, b) or _abbreviates(b, a) or _share_phrasal_verb(a, b, language)


def _checksums(value: Value) -> str:
    # Equal numbers may be written differently: 1 and 1.0, 0.0 and -0.0.
    readings = ((k, float(x) + 0.0 if isinstance(x, Real) else x, d) for k, x, d in value.readings)
    return ",".join(map(_checksum, readings))


def _checksum(item: object) -> str:
    return f"{crc32(ascii(item).encode()):x}"


def _has_values_of(a: Sketch, b: Sketch) -> bool:
    readings = set(a.values.replace(",", " ").split())
    return not any(readings.isdisjoint(value.split(",")) for value in b.values.split())


def _has_words_of(a: Sketch, b: Sketch, language: str) -> bool:
    words = set(a.words.split())
    # With no spaces, since "airplane" is "air plane".
    letters = a.words.replace(" ", "")
    return all(
        word[:_STEM] in letters or _is_auxiliary(word, language) or _has_kin(word, words, language)
        for word in b.content.split()
        if word not in words
    )


@lru_cache(_REMEMBERED)
def _is_auxiliary(word: str, code: str) -> bool:
    language = load_language(code)
    verbs = language.universal.auxiliaries | language.grammar.passive_auxiliaries
    return not (verbs | language.grammar.copulas).isdisjoint(_meanings(word, code))


def _abbreviates(a: Sketch, b: Sketch) -> bool:
    """Say whether the first text may have a short form where the second has the words in full."""
    if not (a.initials or a.clipped):
        return False
    words = b.words.split()
    letters, unshared = "".join([word[0] for word in words]), set(words).difference(a.words.split())
    for short in set(a.initials.split()).difference(words):
        spelt = (words[slice(*found.span())] for found in re.finditer(short, letters))
        if not unshared.isdisjoint(chain.from_iterable(spelt)):
            return True
    clipped = set(a.clipped.split()).difference(words)
    return any(re.match(".*".join(short), word) for short in clipped for word in unshared)


def _share_phrasal_verb(a: Sketch, b: Sketch, language: str) -> bool:
    """Say whether two words of one text may be a verb of the other: "breathe out", "exhale"."""
    first, second = (set(_phrasal_verbs(x.words.split(), language)) for x in (a, b))
    return any(
        _has_kin(verb, theirs.union(other.words.split()), language)
        for ours, theirs, other in ((first, second, b), (second, first, a))
        for verb in ours - theirs
    )


def _phrasal_verbs(words: list[str], language: str) -> Iterator[str]:
    for i, word in enumerate(words):
        if _is_particle(word, language):
            for verb in words[max(i - _PARTICLE_REACH, 0) : i]:
                yield from _with_particle(verb, word, language)


@lru_cache(_REMEMBERED)
def _is_particle(word: str, language: str) -> bool:
    return word in load_language(language).meaning.function_words or has_entry(word, "r", language)


@lru_cache(_REMEMBERED)
def _with_particle(verb: str, particle: str, language: str) -> list[str]:
    phrases = (f"{lemma}_{particle}" for lemma in _lemmas(verb, language))
    return [phrase for phrase in phrases if has_entry(phrase, "v", language)]


def _has_kin(word: str, others: set[str], language: str) -> bool:
    """Say whether one of some words is an inflection of a word, or a synonym."""
    meanings = _meanings(word, language)
    return any(
        (word.startswith(other) and len(other) >= _SHORTEST and "_" not in word)
        or (not meanings.isdisjoint(_meanings(other, language)) and _are_kin(word, other, language))
        for other in others
    )


@lru_cache(_REMEMBERED)
def _are_kin(first: str, second: str, language: str) -> bool:
    choices = product(_lemmas(first, language), _lemmas(second, language), PARTS_OF_SPEECH)
    return any(x == y or are_main_synonyms(x, y, pos, language) for x, y, pos in choices)


def _lemmas(word: str, language: str) -> list[str]:
    return [lemma for lemma in _meanings(word, language) if isinstance(lemma, str)]


@lru_cache(_REMEMBERED)
def _meanings(word: str, code: str) -> frozenset[int | str]:
    """List all the lemmas that a word may have, and their senses."""
    lemmatiser = word_index(code).lemmatiser
    lemmas = {word}.union(*(lemmatiser.bases(word, pos) for pos in PARTS_OF_SPEECH))
    return frozenset().union(*(look_up(lemma, "", code, True).identities for lemma in lemmas))


def _content(words: list[str], language: str) -> list[str]:
    """Leave out what a rule may pass over, or pair with something that looks nothing like it."""
    phrases = _optional_phrases(language)
    skipped: set[int] = set()
    for i, word in enumerate(words):
        for phrase in phrases.get(word, ()):
            # The last word may have merged with an article, as in "dentro del".
            if " ".join(words[i : i + len(phrase)]).startswith(" ".join(phrase)):
                skipped.update(range(i, i + len(phrase)))
    return [word for i, word in enumerate(words) if i not in skipped and len(word) >= _SHORTEST]


@cache
def _optional_phrases(code: str) -> dict[str, list[list[str]]]:
    """List such words and phrases by their first words."""
    language = load_language(code)
    grammar, meaning, harmless = language.grammar, language.meaning, language.harmless
    universal = language.universal
    small = {
        *(*meaning.function_words, *meaning.uncounted, *universal.auxiliaries),
        *(*grammar.pronouns, *grammar.relative_pronouns, *grammar.complementisers),
        *(*grammar.copulas, *chain(*grammar.full_forms.items(), *grammar.variants.items())),
    }
    endings = [*grammar.full_forms, *(form for form in harmless.equivalents if form[0] == "'")]
    tuples = meaning.rewordings, meaning.arithmetic, meaning.fillers, universal.fixed_phrases
    listed = chain(
        small,
        # The "doesn" of "doesn't", "doesnt", and the typo "teh".
        (word + ending.partition("'")[0] for word in small for ending in endings),
        (word + ending.replace("'", "") for word in small for ending in endings),
        ("".join(letters) for article in meaning.articles for letters in permutations(article)),
        map(" ".join, chain(*tuples)),
        (word for word, _ in meaning.rewordings.values()),
        (word for pair in meaning.converses for word in pair.split("/")),
        *(meaning.openers, meaning.comparisons, *meaning.same_words.items()),
        *(harmless.courtesies, harmless.question_frames, harmless.request_frames),
        *(harmless.equivalents, harmless.placing_words),
    )
    phrases = defaultdict(list)
    for phrase in set(listed):
        if words := _WORD.findall(phrase.translate(language.writing.accents)):
            phrases[words[0]].append(words)
    return dict(phrases)


@lru_cache(_REMEMBERED)
def _stem(word: str, code: str) -> str:
    language = load_language(code)
    meaning = language.meaning
    is_small = word in meaning.function_words or word in meaning.uncounted or len(word) < _SHORTEST
    is_small |= word in meaning.openers or word in language.universal.auxiliaries
    return "" if is_small else word.translate(language.writing.accents)[:_STEM]
