"""Every penalty of the aligned method, in the order of its columns.

A new one takes the next ``since``, which tells a profile that older stored features may lack it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from symss_opt.features.aligned import (
    content,
    grammar,
    meaning,
    paragraphs,
    questions,
    structure,
    swaps,
)
from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.findings import Finder, Finding, saturate
from symss_opt.features.definition import Definition

TextFinder = Callable[[paragraphs.Outline], tuple[float, list[str]]]

#: The sentences that one claim holds as a rule, at most: one on one side and two on the other.
_CLAIM_SENTENCES = 3


@dataclass(frozen=True, kw_only=True)
class ClaimTerm(Definition):
    """A penalty that is found in each claim. A text's value is the mean over its claims."""

    find: Finder
    #: For a count, the power of the overlap that scales it; None for a value as it is found.
    power: int | None = None
    #: Whether a full occurrence makes the claim say something else.
    contradicts: bool = False

    def measure(self, findings: Sequence[Finding], alignment: Alignment) -> float:
        """Turn one claim's findings into its value."""
        total = sum([finding.amount for finding in findings])
        if self.power is None or not total:
            return total
        # A run-on sentence holds many claims, and its counts must not pile up either.
        total /= max(1.0, alignment.n_sentences / _CLAIM_SENTENCES)
        # A negation does not make two unrelated sentences more unrelated.
        return saturate(total) * alignment.overlap**self.power


@dataclass(frozen=True, kw_only=True)
class TextTerm(Definition):
    """A penalty that looks at all the claims together, and is 0 for two single sentences."""

    find: TextFinder


def _count(find: Finder, power: int, text: str, since: int = 1) -> ClaimTerm:
    value = "count" + {0: "", 1: " × overlap", 2: " × overlap²", 4: " × overlap⁴"}[power]
    return ClaimTerm(find.__name__, text, value, since, find=find, power=power)


def _conflict(find: Finder, power: int, text: str, since: int = 1) -> ClaimTerm:
    return replace(_count(find, power, text, since), contradicts=True)


def _share(find: Finder, value: str, text: str) -> ClaimTerm:
    return ClaimTerm(find.__name__, text, value, find=find)


def _of_text(find: TextFinder, value: str, text: str, since: int) -> TextTerm:
    return TextTerm(find.__name__, text, value, since, find=find)


TERMS: tuple[ClaimTerm | TextTerm, ...] = (
    _conflict(swaps.role_swap, 2, "a subject, object or recipient has traded places"),
    _count(swaps.modifier_swap, 2, "other words have traded places, or two nouns a modifier"),
    _count(structure.transposition, 2, "two stretches trade places around a third; links change"),
    _count(structure.word_order, 0, "a word with changed links also stands in another order"),
    _count(structure.nominalisation, 1, "a word is the verb in one text only"),
    _count(structure.preposition, 2, "the same link has another preposition or subordinator"),
    _conflict(meaning.negation, 2, "a word is denied in one text only"),
    _conflict(meaning.antonym, 1, "opposite words, prepositions or particles"),
    _count(meaning.modality, 2, "a modal is left out, or has another force"),
    _conflict(meaning.quantity, 1, "an amount or quantifier is contradicted or left out"),
    _share(structure.role_change, "share of mass", "a shared word has another role"),
    _share(structure.attachment, "share of mass", "a shared word has another governor"),
    _share(content.substitution, "share of mass", "an unlike word or name has the same slot"),
    _share(content.added_phrase, "count of tokens, in sixes", "a stretch has no shared word"),
    _share(content.clause_core, "count, in threes", "unlike subjects, verbs or objects"),
    _share(content.thin_overlap, "1 / (1 + shared mass / 40)", "the texts share few words"),
    _share(content.topic, "(1 − cosine)²", "the sums of the texts' gloss vectors point apart"),
    _share(content.length, "difference / sum", "unequal numbers of words"),
    _share(content.function_words, "share of words", "a function word is in one text only"),
    _count(grammar.tense, 4, "a shared verb is set in another time", 2),
    _count(questions.sentence_type, 2, "one text asks what the other states", 2),
    _count(questions.question_word, 2, "two questions ask for different kinds of answer", 2),
    _count(grammar.and_or, 4, "one text has “and” where the other has “or”", 2),
    _count(grammar.reflexive, 4, "a pronoun points back at the subject in one text only", 2),
    _conflict(grammar.symbol, 2, "an operator, emoji, address or flag differs", 2),
    _count(structure.voice, 2, "what acts in one text is acted on in the other", 2),
    _count(meaning.modal_conflict, 2, "both texts have a modal, and the two disagree", 2),
    _count(grammar.degree, 4, "a shared word has another degree: good, better, best", 2),
    _count(content.alternative, 2, "a name, code or word gives way to another of its kind", 2),
    _of_text(paragraphs.changed_claim, "overlap² in five claims", "a claim is contradicted", 2),
    _of_text(paragraphs.missing_claim, "count in five claims × overlap", "a claim is missing", 2),
)
