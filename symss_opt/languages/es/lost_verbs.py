"""Find the verb of a sentence in which the model has seen none: "Bebo agua", "La mujer cocina"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symss_opt.languages.es.conjugation import VerbReading
from symss_opt.languages.es.words import WordReader
from symss_opt.languages.es.writing import plain
from symss_opt.syntax.structures import Token

_MIN_CHANCE = 1e-4
#: What is left of a verb's chance if the words also read well without one.
_DOUBT = 0.003
_MISTAKEN_FOR = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")
_NOUNS = ("NOUN", "PROPN", "PRON")
#: After these, "como" is "I eat".
_BEFORE_COMO = ("yo", "no", "nunca", "siempre")
_CLITICS = ("lo", "la", "los", "las")
#: Verbs that are never anything else, by whether an object follows, and by their subject.
_STAND_INS = {
    True: {"3Sing": "recibió", "3Plur": "recibieron", "": "recibimos"},
    False: {"3Sing": "falleció", "3Plur": "fallecieron", "": "llegamos"},
}


class LostVerb(NamedTuple):
    """A word that could be the verb."""

    position: int
    reading: VerbReading
    stand_in: str
    #: Whether the words around it leave little else that it could be, and whether it is no noun.
    is_clear: bool
    is_only_verb: bool


def possible_verbs(tokens: Sequence[Token], span: range, words: WordReader) -> Iterator[LostVerb]:
    """Yield each word that is a finite form of a verb, and stands where one could."""
    first = next((i for i in span if tokens[i].text.isalnum()), span.stop)
    for i in range(first, span.stop):
        token, before = tokens[i], tokens[max(i - 2, first) : i]
        form, opens = token.text.lower(), i == first
        is_open = token.tag in _MISTAKEN_FOR or (token.tag == "PRON" and not opens)  # "Nada".
        is_open |= form == "como" and not opens and before[-1].text.lower() in _BEFORE_COMO
        if not is_open or not (opens or _can_precede(before, token)):
            continue
        # The other persons look like nouns too often: "camino", "las cocinas".
        is_cued = opens or before[-1].tag in ("PRON", "ADV")
        for reading in words.readings(form):
            verb = token._replace(morph=reading.morph)
            person = verb.feature("Person") + verb.feature("Number")
            if person and (is_cued or (verb.feature("Mood") == "Ind" and person[0] == "3")):
                after = tokens[i + 1] if i + 1 in span else token._replace(tag="PUNCT")
                has_object = after.tag in ("DET", "NUM") or after.text.lower() in ("a", "al")
                has_noun = after.tag in _NOUNS and (after.text.islower() or not opens)
                stand_ins = _STAND_INS[has_object or has_noun]
                stand_in = stand_ins.get(person, stand_ins[""])
                is_clear = has_object or _is_nothing_else(form, reading, before, has_noun, words)
                yield LostVerb(
                    i,
                    reading,
                    stand_in.title() if opens else stand_in,
                    is_clear,
                    not words.is_listed(form, "n"),
                )
                break


def _can_precede(before: Sequence[Token], token: Token) -> bool:
    is_clitic = len(before) > 1 and before[1].text in _CLITICS and before[0].tag in _NOUNS
    return token.text.islower() and (is_clitic or before[-1].tag not in ("DET", "ADP", "CCONJ"))


def _is_nothing_else(
    form: str, reading: VerbReading, before: Sequence[Token], has_noun: bool, words: WordReader
) -> bool:
    if reading.doubt > 1 or words.is_listed(form, "a"):
        return False
    if not before:  # It could be a name.
        return not words.is_listed(form, "n") and (has_noun or form != plain(form))
    # Spanish seldom sets one noun straight after another.
    return before[-1].tag in _NOUNS or before[-1].text in _CLITICS or not words.is_listed(form, "n")


def likeliest_verb(candidates: Sequence[LostVerb], chances: Sequence[float]) -> LostVerb | None:
    """Choose by the tagger's probability that each token is a verb, if any candidate will do."""

    def weight(verb: LostVerb) -> float:
        chance = chances[verb.position]
        return chance + _MIN_CHANCE + verb.is_only_verb if verb.is_clear else chance * _DOUBT

    best = max(candidates, key=weight)
    return best if weight(best) >= _MIN_CHANCE else None
