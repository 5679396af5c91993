"""The words by which two texts are seen to agree or to differ. An empty list turns a rule off."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from symss_opt.languages.grammar import NO_WORDS, Words

Wording = tuple[str, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Meaning:
    """For the aligned method. The examples are English or Spanish."""

    articles: Words
    #: Lemmas that come and go with voice, dative shift and definiteness, or have their own term.
    uncounted: Words
    #: WordNet lacks these, so they are what shows "teh" to be a typo.
    function_words: Words
    #: Pairs of lemmas that are one word, though neither the lemmatiser nor WordNet says so.
    same_words: Mapping[str, str] = field(default_factory=dict)
    #: Function words and fixed phrases, each with the one word that stands for it and its tag.
    rewordings: Mapping[Wording, tuple[str, str]] = field(default_factory=dict)
    and_or: Words
    correlatives: Words = NO_WORDS

    #: Runs of tokens that add nothing wherever they stand: "por favor".
    fillers: tuple[Wording, ...] = ()
    #: Polite words that can also be a verb, and those that can also be an adverb of manner.
    polite_words: Words = NO_WORDS
    polite_adverbs: Words = NO_WORDS
    #: With a polite word, "could you" opens a command.
    request_openers: Words = NO_WORDS
    addressee: str = ""

    #: Operators in words, which count as such only between two operands.
    arithmetic: Mapping[Wording, str] = field(default_factory=dict)
    #: Words of one letter, which are no operands.
    letter_words: Words = NO_WORDS
    comparisons: Mapping[str, str] = field(default_factory=dict)
    #: "upper" or "lower", for the bounds on a number that are made of function words alone.
    bounds: Mapping[str, str] = field(default_factory=dict)
    #: Quantifiers that say little more than an article, so that leaving one out changes no amount.
    weak_quantifiers: Words = NO_WORDS

    #: Opposites that the lists may give one sense, as "hija/hijo", without accents and in order.
    two_sexes: Words = NO_WORDS
    negative_prefixes: tuple[str, ...] = ()
    #: Words that only look as if they had one.
    false_negatives: Words = NO_WORDS
    #: "Display" and "debate" deny nothing, so these count only in a word that WordNet lacks.
    doubtful_prefixes: tuple[str, ...] = ()
    #: Verbs and adjectives that deny the verb after them: "failed to pay".
    denying_words: Words = NO_WORDS
    #: Words that can say what another text says with "not".
    negative_words: Words = NO_WORDS
    #: The forms that an explanation marks as the denial of a word nearby.
    signs_of_denial: Words
    degree_words: Words = NO_WORDS
    #: Pairs such as "after/before", each in alphabetical order.
    opposite_markers: Words = NO_WORDS
    #: The opposites that one text may use with the two things the other way round.
    converses: Words = NO_WORDS
    particles: Words = NO_WORDS

    #: What stands between two things that can trade places with no change of meaning.
    symmetric_markers: Words
    symmetric_verbs: Words = NO_WORDS
    definite: Words = NO_WORDS
    #: Verbs with so many senses that WordNet relates them to most others.
    light_verbs: Words = NO_WORDS
    #: Verbs whose subject can be what they are done to: "the door opened", "the door was opened".
    ergative_verbs: Words = NO_WORDS

    #: Modals with one force agree; so do two ``legal_modals``, as a contract's "shall" is a "must".
    modal_force: Mapping[str, str] = field(default_factory=dict)
    legal_modals: Words = NO_WORDS
    future_modals: Words = NO_WORDS
    #: Two tokens that set the next verb in the past, unless they follow a copula: "used to".
    habit_mark: Wording = ()
    #: The lemmas of the pronouns that rule each other out.
    persons: Words
    #: Where a verb's ending can stand for its subject: the pronouns for each person and number.
    subject_pronouns: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    reflexive_endings: tuple[str, ...] = ()

    #: What a question asks for, by a lemma or two, and by a noun after them.
    question_words: Mapping[str, str]
    question_nouns: Mapping[str, str] = field(default_factory=dict)
    #: How many words after a question word may say what it asks for.
    question_reach: Mapping[str, int] = field(default_factory=dict)
    #: Verbs that make a question by standing first, as modals then do too.
    inverting_verbs: Words = NO_WORDS
    #: A statement that adds one of these may be asking too.
    asking_words: Words = NO_WORDS

    @cached_property
    def opposable(self) -> Words:
        """The words that have an opposite among the markers."""
        return frozenset(word for pair in self.opposite_markers for word in pair.split("/"))

    @cached_property
    def phrase_openers(self) -> Words:
        """The first tokens of the rewordings."""
        return frozenset(phrase[0] for phrase in self.rewordings)

    @cached_property
    def openers(self) -> Words:
        """The tokens at which a filler or an operator in words may start."""
        firsts = frozenset(run[0] for run in (*self.arithmetic, *self.fillers))
        return firsts.union(self.correlatives, self.polite_words, self.request_openers)

    def are_opposite(self, first: str, second: str) -> bool:
        """Say whether two prepositions, particles or degree words are opposites."""
        return "/".join(sorted((first, second))) in self.opposite_markers

    def are_converse(self, first: str, second: str) -> bool:
        """Say whether one word says of B and A what the other says of A and B."""
        return "/".join(sorted((first, second))) in self.converses
