"""The closed classes of words that the role rules ask for. The examples are English or Spanish."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

Words = frozenset[str]
NO_WORDS: Words = frozenset()


@dataclass(frozen=True, kw_only=True, eq=False)
class Grammar:
    """For the walk from clauses to phrases. Verbs are given as lemmas, and all else as forms."""

    # The language's own word for each of these.
    not_word: str
    or_word: str
    nor_word: str
    of_word: str
    with_word: str
    without_word: str
    #: Other spellings of a function word, each with the one that the lists use.
    variants: Mapping[str, str] = field(default_factory=dict)
    #: What a clipped word stands for: "n't", "'ll".
    full_forms: Mapping[str, str] = field(default_factory=dict)
    #: Signs that are read as nouns, and those of them that are currencies.
    symbols: Mapping[str, str]
    currencies: Words

    #: Each form with its lemma.
    pronouns: Mapping[str, str]
    quantifiers: Mapping[str, str]
    #: Forms that are pronouns only where the tagger says so: "mine".
    homographs: Words = NO_WORDS
    relative_pronouns: Words
    #: Determiners that can stand for a noun, each with its lemma there.
    pronominal_determiners: Mapping[str, str]

    negators: Words
    negative_pronouns: Words
    #: Those of them that can open "none of the dogs", each with the determiner that it means there.
    negative_quantifiers: Mapping[str, str] = field(default_factory=dict)
    #: Negators whose scope is never the clause: "non".
    word_negators: Words = NO_WORDS
    #: Prepositions that keep a negation within their phrase: "with no sugar".
    shielding_prepositions: Words = NO_WORDS
    #: Whether several negative words make one negation: "no vino nadie".
    has_negative_concord: bool = False

    copulas: Words
    passive_auxiliaries: Words
    perfect_auxiliaries: Words
    #: Subordinators that add no meaning.
    complementisers: Words
    #: By preposition, the verbs whose phrase with it is a recipient.
    dative_verbs: Mapping[str, Words]
    #: Verbs whose infinitive shares their subject, even after an object.
    subject_control_verbs: Words = NO_WORDS
    #: Features of a verb's form that another language has a modal for, each with a name.
    inflected_modals: Mapping[str, str] = field(default_factory=dict)
    #: Nouns that are no agent after "by".
    not_agents: Words = NO_WORDS

    #: Edits ``(tree, token)`` that give paraphrases one shape, by the lemma or label that calls
    #: for each. `symss_opt.syntax.rewrites` has those that suit any language.
    edits_by_lemma: Mapping[str, Callable[[Any, int], None]]
    edits_by_label: Mapping[str, Callable[[Any, int], None]]
    #: For ``(tree, clause)`` with no passive auxiliary: whether it is passive, or None.
    bare_voice: Callable[[Any, Any], bool | None] = lambda *_: None

    def forms(self, texts: Iterable[str]) -> list[str]:
        """Write tokens as the lists do."""
        return [self.variants.get(form, form) for form in map(str.lower, texts)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Universal:
    """For the rules that read a parse in Universal Dependencies. An empty list turns a rule off."""

    #: Runs of words that are one word, each with its lemma and part of speech.
    fixed_phrases: Mapping[tuple[str, ...], tuple[str, str]] = field(default_factory=dict)
    #: Auxiliaries that are modals, with the word that must follow some: "tener que".
    modals: Mapping[str, str] = field(default_factory=dict)
    #: The other auxiliaries that add no meaning of their own.
    auxiliaries: Words
    #: The prepositions of a passive's agent, and of a person who is an object or a recipient.
    agent_markers: Words
    object_markers: Words = NO_WORDS
    #: Pronouns that have that marker whenever they are objects, and nouns that do if definite.
    person_pronouns: Words = NO_WORDS
    person_nouns: Words = NO_WORDS
    #: Verbs after which an object marker tells where to.
    motion_verbs: Words = NO_WORDS
    #: Verbs whose noun without a marker is their subject, wherever it stands.
    intransitive_verbs: Words = NO_WORDS
    #: Verbs that need an object, and take neither a recipient nor a direction.
    transitive_verbs: Words = NO_WORDS
    #: Verbs that never have a subject.
    impersonal_verbs: Words = NO_WORDS
    #: Nouns that tell when, and so are seldom arguments.
    times: Words = NO_WORDS

    #: Unstressed pronouns: those that are only objects, and those that may be recipients.
    object_clitics: Words = NO_WORDS
    dative_clitics: Words = NO_WORDS
    #: The reflexive that can make a passive, the verbs with which it never does, and those with
    #: which it does so even after their subject.
    passive_reflexives: Words = NO_WORDS
    reflexive_verbs: Words = NO_WORDS
    passive_verbs: Words = NO_WORDS

    @cached_property
    def phrase_openers(self) -> Words:
        """The first words of the fixed phrases."""
        return frozenset(phrase[0] for phrase in self.fixed_phrases)
