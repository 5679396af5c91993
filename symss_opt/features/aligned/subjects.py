"""Subjects that only a verb's ending shows, spelt out where the other text calls for them."""

from collections.abc import Sequence
from itertools import chain

from symss_opt.features.aligned.nodes import IMPLIED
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

    The pronoun shares its verb's span.
    """
    if not (meaning.subject_pronouns and (ours := _unsaid(tokens, meaning))):
        return tokens
    theirs = _unsaid(others, meaning)
    said = {token.text.lower(): token for token in others if token.dep in SUBJECTS}
    pronouns = said.keys() & set(chain.from_iterable(meaning.subject_pronouns.values()))
    # "Estaba" is the first person as well as the third.
    lent = {others[said[form].head].text.lower(): form for form in sorted(pronouns)}
    rivals = {others[i].lemma for ending, i in theirs.items() if ending not in ours}
    splices = []
    for ending, i in ours.items():
        verb, forms = tokens[i], meaning.subject_pronouns[ending]
        form = next((form for form in forms if form in said), lent.get(verb.text.lower()))
        if form or (ending not in theirs and (ending[0] != _VAGUE or verb.lemma in rivals)):
            form = form or forms[0]
            pronoun = Token(form, form, "PRP", "nsubj", 0, verb.start, verb.end, IMPLIED)
            splices.append(Splice(i, i + 1, [verb._replace(head=0), pronoun]))
    return spliced(tokens, sorted(splices)) if splices else tokens


def _unsaid(tokens: Sequence[Token], meaning: Meaning) -> dict[tuple[str, str], int]:
    """For each person and number that no subject has, find the first verb with that ending."""
    have_subjects = {token.head for token in tokens if token.dep in SUBJECTS}
    verbs: dict[tuple[str, str], int] = {}
    expressed = set()
    for i, token in enumerate(tokens):
        if "Mood=" not in token.morph:
            continue
        ending, mood = (token.feature("Person"), token.feature("Number")), token.feature("Mood")
        is_command = mood == "Imp" or (mood == "Sub" and token.head == i)  # "No cierres".
        if ending in meaning.subject_pronouns and not is_command:
            verb = token.head if token.dep.startswith("aux") else i
            verbs.setdefault(ending, verb)
            expressed |= {ending} if verb in have_subjects else set()
    return {ending: i for ending, i in verbs.items() if ending not in expressed}
