"""Find the verb of a sentence that was parsed as one long noun phrase.

"Lions hunt zebras" comes out as a compound noun. The cure is to parse it again with a word
that can only be a verb in the place of "hunt".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symss_opt.languages.en.lemmatiser import EnglishLemmatiser
from symss_opt.syntax.structures import Token

_MAX_LENGTH = 30
_MIN_CHANCE = 1e-4
_DOUBT = 0.01

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_UNMARKED_PLURALS = ("police", "people", "cattle", "sheep", "fish", "i", "you", "we", "they")
_OBJECT_TAGS = ("NN", "JJ", "DT", "CD", "PRP", "VBG", "VBN", "$")


class Candidate(NamedTuple):
    """A word that could be the lost verb."""

    position: int
    tag: str
    has_object: bool
    #: Whether the words also read well as a phrase: "train tracks", "the city sports club".
    doubtful: bool

    @property
    def stand_in(self) -> str:
        """A verb of the same form that is never a noun."""
        ending = {"VBP": "", "VBZ": "s", "VBD": "d"}[self.tag]
        return ("receive" if self.has_object else "survive") + ending


def verbless_sentences(tokens: Sequence[Token]) -> Iterator[range]:
    """Yield the spans of the short sentences whose root is not a verb with a subject."""
    has_subject = {token.head for token in tokens if token.dep in _SUBJECTS}
    for root, token in enumerate(tokens):
        if token.head == root and not (token.tag[:2] in ("VB", "MD") and root in has_subject):
            span = _span(tokens, root)
            is_command = token.tag == "VB" and root - span.start < 2
            if len(span) <= _MAX_LENGTH and not is_command:
                yield span


def _span(tokens: Sequence[Token], root: int) -> range:
    near = range(max(root - _MAX_LENGTH, 0), min(root + _MAX_LENGTH + 1, len(tokens)))
    inside = [i for i in near if _reaches(tokens, i, root)]
    return range(inside[0], inside[-1] + 1)


def _reaches(tokens: Sequence[Token], i: int, root: int) -> bool:
    for _ in range(_MAX_LENGTH):
        if tokens[i].head == i:
            break
        i = tokens[i].head
    return i == root


def possible_verbs(
    tokens: Sequence[Token], span: range, lemmatiser: EnglishLemmatiser
) -> Iterator[Candidate]:
    """Yield each word that, as a finite verb, would agree with a noun before it."""
    for i in span[1:]:
        token = tokens[i]
        subject = tokens[i - 2 if tokens[i - 1].tag == "RB" and i - 2 in span else i - 1]
        has_object = i + 1 in span and tokens[i + 1].tag.startswith(_OBJECT_TAGS)
        bare_object = has_object and tokens[i + 1].tag == "NN" and tokens[span[0]].tag == "DT"
        doubtful = bare_object or not has_object
        # Once the verb is taken for a noun, its subject is often taken for an adjective.
        is_noun = subject.tag.startswith(("NN", "VBG", "PRP"))
        if not (is_noun or (subject.tag == "JJ" and not doubtful)) or _has_other_use(token):
            continue
        tags = lemmatiser.finite_tags(token.text)
        if "VBD" in tags and has_object:
            yield Candidate(i, "VBD", has_object, doubtful=False)
        elif "VBP" in tags and _may_be_plural(subject, tokens[max(i - 3, 0) : i - 1]):
            yield Candidate(i, "VBP", has_object, doubtful)
        elif "VBZ" in tags and subject.tag not in ("NNS", "NNPS"):
            yield Candidate(i, "VBZ", has_object, doubtful)


def _has_other_use(token: Token) -> bool:
    if token.tag in ("IN", "RP", "RB"):
        return token.lemma not in ("like", "back")
    if token.tag == "VBN":
        return token.dep != "amod"
    return token.dep in ("aux", "auxpass", "relcl", "advcl", "ccomp")


def _may_be_plural(noun: Token, before: Sequence[Token]) -> bool:
    return (
        noun.tag in ("NNS", "NNPS")
        or (noun.tag == "NNP" and noun.text.lower().endswith("s"))
        or noun.lemma in _UNMARKED_PLURALS
        or any(token.tag == "CC" for token in before)
    )


def likeliest_verb(candidates: Sequence[Candidate], chances: Sequence[float]) -> Candidate | None:
    """Choose by the tagger's probability that each token is a verb, if any candidate will do."""
    weight, verb = max(
        (chances[verb.position] * (_DOUBT if verb.doubtful else 1), verb) for verb in candidates
    )
    return verb if weight >= _MIN_CHANCE else None


def retag_verbs(tokens: list[Token], lemmatiser: EnglishLemmatiser) -> None:
    """Tag as a verb what the parser has treated as one, if it can be one."""

    def retag(i: int, wanted: Sequence[str], tag: str = "") -> None:
        word = tokens[i]
        if word.tag.startswith(("NN", "JJ")):
            possible = lemmatiser.finite_tags(word.text).intersection(wanted)
            if possible:
                tag = tag or min(possible)
                tokens[i] = word._replace(tag=tag, lemma=lemmatiser.lemma(word.text, tag))

    for i, (_, _, _, dep, head, *_) in enumerate(tokens):
        if dep == "dobj" or (dep == "nsubj" and tokens[head].dep == "ROOT"):
            retag(head, ("VBD", "VBP", "VBZ"))
        elif dep in ("agent", "auxpass"):
            retag(head, ("VBD",), "VBN")
        elif dep == "conj" and tokens[i - 1].tag == "CC":  # "She sings and dances."
            retag(i, (tokens[head].tag,))
