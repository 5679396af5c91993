"""When two words that stand for each other differ in nothing that matters."""

from symss_opt.features.aligned.grammar import tense_of
from symss_opt.features.aligned.slips import TYPO
from symss_opt.features.aligned.units import Side, Unit
from symss_opt.lexicon import has_entry
from symss_opt.syntax.structures import Token

#: Two words are synonyms if the first sense of each is among so many senses of the other.
_MAIN_SENSES = 1
_OF_A_VERB = ("Mood", "Tense")
_OF_ITS_SUBJECT = ("Person", "Number")


def form_of(side: Side, i: int) -> str:
    """Write a token in the one form that stands for all its spellings and equivalents."""
    form = side.tokens[i].replace("’", "'")
    form = side.language.grammar.full_forms.get(form, form)
    if form == "'s" and side.parse[i].tag == "POS":
        return "'"
    return side.meaning.equivalents.get(form, form)


def are_interchangeable(a: Side, x: Unit, b: Side, y: Unit) -> bool:
    """Say whether two content words are one word, or synonyms, in forms that agree."""
    p, q = a.parse[x.word.token], b.parse[y.word.token]
    is_alike = form_of(a, x.word.token) == form_of(b, y.word.token)
    if x.word.pos == y.word.pos == "v":
        is_alike &= _helpers(a, x) == _helpers(b, y)
    if is_alike:
        return True
    if x.kind == y.kind == "number":
        return x.key == y.key
    if x.word.pos != y.word.pos or not (x.key == y.key or _are_synonyms(a, x, b, y)):
        return False
    if x.word.pos == "v":
        return _agree_as_verbs(a, x, b, y)
    if "pronoun" in (x.kind, y.kind):
        # Only a passive turns "she" into "her".
        is_reflexive = any(t.text.lower().endswith(a.meaning.reflexive_endings) for t in (p, q))
        is_turned = p.dep != q.dep and p.tag == q.tag == "PRP" and not is_reflexive
        return is_turned and x.word.role == y.word.role and x.word.lemma in a.meaning.persons
    if x.key == y.key and p.feature("Gender") != q.feature("Gender"):
        return False
    if x.kind == y.kind == "quantifier" or x.word.pos != "n":
        return p.tag == q.tag and (x.key != y.key or x.kind != "quantifier" or bool(p.morph))
    if x.key == y.key and "name" in (x.kind, y.kind):
        return _letters(p.text) == _letters(q.text)
    return _is_plural(p) == _is_plural(q) or not (_is_counted(a, x) or _is_counted(b, y))


def _are_synonyms(a: Side, x: Unit, b: Side, y: Unit) -> bool:
    # A word by itself is what the text is about.
    if len(a.units) < 2 or len(b.units) < 2 or x.word.lemma in a.meaning.light_verbs:
        return False
    is_short_form = x.text.endswith(".") or y.text.endswith(".")
    if not (x.kind == y.kind == "common" or is_short_form) or y.word.lemma in a.meaning.light_verbs:
        return False
    first, second = x.lexeme.entry.senses, y.lexeme.entry.senses
    return bool(first and second) and (
        first[0] in second[:_MAIN_SENSES] and second[0] in first[:_MAIN_SENSES]
    )


def _letters(word: str) -> str:
    return word.lower().replace(".", "")


def _is_plural(token: Token) -> bool:
    return token.tag.endswith("S") or token.feature("Number") == "Plur"


def _is_counted(side: Side, unit: Unit) -> bool:
    """Tell "the files", which are more than "the file", from "files" in general."""
    at = unit.word.token
    token = side.parse[at]
    if _is_plural(token) and has_entry(token.text.lower(), "n", side.language.code):
        return True  # "Glasses", "goods".
    return any(
        t.head == at and (t.dep == "poss" or t.lemma in side.meaning.definite)
        for t in side.parse[max(at - 6, 0) : at]
    )


def _helpers(side: Side, unit: Unit) -> list[str]:
    return [form_of(side, i) for i in side.helpers(unit)]


def is_passive(side: Side, unit: Unit) -> bool:
    """Say whether a verb has a passive's auxiliary."""
    return any(side.parse[i].dep == "auxpass" for i in side.helpers(unit))


def _agree_as_verbs(a: Side, x: Unit, b: Side, y: Unit) -> bool:
    """Let the voice and the aspect differ, but neither the time, the mood nor the person."""
    (first, p), (second, q) = _time(a, x), _time(b, y)
    is_turned = is_passive(a, x) != is_passive(b, y)
    if {first, second} == {"past", "perfect"}:
        features = _OF_A_VERB[:1]
    elif first == second or {first, second} == {"VBG", "present"} and _are_gerunds(a, x, b, y):
        features = _OF_A_VERB
    else:
        return False
    return all(
        p.feature(f) == q.feature(f) for f in (*features, *_OF_ITS_SUBJECT * (not is_turned))
    )


def _are_gerunds(a: Side, x: Unit, b: Side, y: Unit) -> bool:
    return a.parse[x.word.token].tag == b.parse[y.word.token].tag == "VBG"


def _time(side: Side, unit: Unit) -> tuple[str, Token]:
    """Name a verb's tense, or else its form; and give the word that shows it."""
    helpers = side.helpers(unit)
    first = side.parse[min(helpers, default=unit.word.token)]
    tense = tense_of(side, unit) or first.tag
    is_perfect = any(
        side.parse[i].lemma in side.language.grammar.perfect_auxiliaries for i in helpers
    )
    # "Had left" and "should have left" lie before the time of "left" and "should leave".
    return tense + " perfect" * (is_perfect and tense != "perfect"), first


def is_spelt_alike(a: Side, i: int, b: Side, j: int) -> bool:
    """Say whether two tokens that are read as one differ in no capital or accent that matters."""
    if TYPO in a.parse[i].morph or TYPO in b.parse[j].morph:
        return False
    x, y = a.show(a.span(i, i)), b.show(b.span(j, j))
    if x == y:
        return True
    if x.lower() == y.lower():
        return _is_case_free(a, i, x, y) or _is_case_free(b, j, y, x)
    accents = a.language.writing.accents
    if x.lower().translate(accents) == y.lower().translate(accents):
        return _is_accent_free(a, x, b, y) or _is_accent_free(b, y, a, x)
    return True


def _is_case_free(side: Side, i: int, own: str, other: str) -> bool:
    """Say whether a text's capitals tell nothing here, as in one that is all in lower case."""
    if any(map(str.isdigit, own)):
        return False
    written = side.source.written
    if len(own) > 1 and (written.islower() or written.isupper() or written.istitle()):
        return True
    if own.lower() in side.meaning.function_words:
        return "" in (own[1:], other[1:]) or own[1:] == other[1:]
    if len(own) == 1 or own[1:] != other[1:]:  # "X" and "x", "myVar" and "myvar".
        return False
    opens = not any(t.text[0].isalnum() for t in side.parse[:i]) or side.tokens[i - 1] in '.!?:"'
    is_labelled = any(
        side.source.written[value.span[0] - 1 - len(own) : value.span[0] - 1] == own
        for value in side.values
    )
    # "Turkey" may be another word than "turkey".
    return opens or is_labelled or not has_entry(own.lower(), None, side.language.code)


def _is_accent_free(side: Side, own: str, other_side: Side, other: str) -> bool:
    """Say whether a text merely does without accents. A lone "tomó" may be set against "tomo"."""
    accents = side.language.writing.accents
    if side.source.written.translate(accents) != side.source.written:
        return False
    n_accents = sum([ord(letter) in accents for letter in other_side.source.written])
    return n_accents > 1 or ord(other[-1]) not in accents
