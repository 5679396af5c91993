"""What may differ between two texts that say the same. An empty list allows nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from symss_opt.languages.grammar import NO_WORDS, Words


@dataclass(frozen=True, kw_only=True, eq=False)
class Harmless:
    """For the verdict, which no score depends on. The examples are English."""

    #: Greetings and thanks, which add nothing at either end of a text, each with the first of its
    #: kind; and those that need no comma.
    courtesies: Mapping[str, str] = field(default_factory=dict)
    bare_greetings: Words = NO_WORDS
    #: What adds nothing before a question word: "could you tell me".
    question_frames: Words = NO_WORDS
    #: What adds nothing before a command: "I would be grateful if you could".
    request_frames: Words = NO_WORDS
    #: Words and phrases that may stand for each other anywhere, each with the first of them.
    equivalents: Mapping[str, str] = field(default_factory=dict)
    #: The first of the equivalents after which singular and plural agree.
    every_word: str = ""
    #: Words whose two operands may trade places: "sum".
    commuting_words: Words = NO_WORDS
    #: Words that an article changes: "a few", "the number of".
    articled_words: Words = NO_WORDS
    #: Words after which a text is about a word itself, so that no synonym will do.
    mention_words: Words = NO_WORDS
    #: Beside these, what "has lasted" still does, and what "lasted" does not.
    duration_words: Words = NO_WORDS
    #: The endings of adverbs that say how, and at the head of a sentence what one thinks of it.
    manner_endings: tuple[str, ...] = ()
    #: Endings that tell no two words apart by their accent.
    idle_accents: tuple[str, ...] = ()
    #: Prepositions that stand for each other before a name: "at Oxford", "in Oxford".
    before_names: Mapping[str, str] = field(default_factory=dict)
    #: Nouns that "of" turns from a thing into what it holds: "wine glass", "glass of wine".
    containers: Words = NO_WORDS
    #: Nouns that may stand on either side of a name, even with a capital: "River".
    classifiers: Words = NO_WORDS
    #: Participles that add nothing: "is located in".
    placing_words: Words = NO_WORDS
    #: Prepositions that add nothing before a date, or between the names of two places.
    placing_prepositions: Words = NO_WORDS

    #: Prepositions that hold both ways, and the verbs besides the copula with which they do.
    near_words: Words = NO_WORDS
    posture_verbs: Words = NO_WORDS
    #: What joins two actions that go on at once.
    meanwhile_words: Words = NO_WORDS
    #: Prepositions whose phrases may trade places: "from", "to".
    directions: Words = NO_WORDS
    #: Words that give a list an order, and adverbs that bear on what follows and so may not move.
    ordering_words: Words = NO_WORDS
    focus_words: Words = NO_WORDS


def equivalents(groups: str) -> dict[str, str]:
    """Map each phrase to the first of its group. Commas part phrases, and semicolons groups."""
    listed = (
        [" ".join(phrase.split()) for phrase in group.split(",")] for group in groups.split(";")
    )
    return {phrase: group[0] for group in listed for phrase in group}
