"""Subjects that only a verb's ending shows, spelt out where the other text calls for them."""

from collections.abc import Sequence

from symss_opt.languages.meaning import Meaning
from symss_opt.syntax.edits import Splice, spliced
from symss_opt.syntax.structures import Token
from symss_opt.syntax.tree import SUBJECTS

#: The third person's ending says next to nothing about who is meant.
_VAGUE = "3"


def with_subjects(
    tokens: Sequence[Token], others: Sequence[Token], meaning: Meaning
) -> Sequence[Token]:
    """Read "comí" as "yo comí" beside that or "comiste"; return the same object if none is added.

    The pronoun shares its verb's span, so an explanation shows the verb.
    """
    if not meaning.subject_pronouns:
        return tokens
    theirs = _unsaid(others, meaning)
    said = {token.text.lower(): token for token in others if token.dep in SUBJECTS}
    splices = []
    for ending, i in _unsaid(tokens, meaning).items():
        forms = meaning.subject_pronouns[ending]
        form = next((form for form in forms if form in said), None)
        if form or not (ending in theirs or ending[0] == _VAGUE):
            verb, form = tokens[i], form or forms[0]
            pronoun = Token(form, form, "PRP", "nsubj", 0, verb.start, verb.end)
            splices.append(Splice(i, i + 1, [verb, pronoun]))
    return spliced(tokens, sorted(splices)) if splices else tokens


def _unsaid(tokens: Sequence[Token], meaning: Meaning) -> dict[tuple[str, str], int]:
    """For each person and number that no subject has, find the first verb with that ending."""
    have_subjects = {token.head for token in tokens if token.dep in SUBJECTS}
    verbs: dict[tuple[str, str], int] = {}
    expressed = set()
    for i, token in enumerate(tokens):
        ending = token.feature("Person"), token.feature("Number")
        if ending in meaning.subject_pronouns and token.feature("Mood") not in ("", "Imp"):
            verb = token.head if token.dep.startswith("aux") else i
            verbs.setdefault(ending, verb)
            expressed |= {ending} if verb in have_subjects else set()
    return {ending: i for ending, i in verbs.items() if ending not in expressed}
