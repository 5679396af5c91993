"""When two content words that stand for each other differ in nothing that matters."""

import re
from unicodedata import combining, normalize

from symss_opt.features.aligned.grammar import tense_of
from symss_opt.features.aligned.nodes import Node, Side
from symss_opt.lexicon import are_main_synonyms, has_entry
from symss_opt.syntax.structures import Token

#: How many tokens from a word its article, or what tells its duration, may stand.
_NEAR = 6
#: As far as "synonym" stands from "big" in "a synonym for big".
_CUE_REACH = 2
_LONGEST_SHORT_FORM = 4


def form_of(side: Side, i: int) -> str:
    """Write a token in the one form that stands for all its spellings and equivalents."""
    token, form = side.parse[i], side.tokens[i].replace("’", "'")
    if token.tag == "POS":
        return "'"
    # The parser has made one word of "a pesar de", and given it a lemma.
    form = token.lemma if " " in form else side.language.grammar.full_forms.get(form, form)
    return side.language.harmless.equivalents.get(form.removesuffix(".") or form, form)


def are_interchangeable(a: Side, x: Node, b: Side, y: Node) -> bool:
    """Say whether two content words are one word, or synonyms, in forms that agree."""
    p, q = a.parse[x.word.token], b.parse[y.word.token]
    if form_of(a, x.word.token) == form_of(b, y.word.token):
        if x.word.pos == y.word.pos == "v":
            return _helpers(a, x) == _helpers(b, y) or _agree_as_verbs(a, x, b, y)
        # "El capital" is not "la capital", nor "el lunes" "los lunes".
        articles = [t for t in (*_before(a, x), *_before(b, y)) if t.dep == "det"]
        return all(
            len({t.feature(name) for t in articles} - {""}) < 2 for name in ("Gender", "Number")
        )
    if x.kind == y.kind == "number":
        return x.key == y.key
    if x.kind == y.kind == "name" and _letters(p.text) == _letters(q.text):
        return True
    if _is_short_for(a, x, y.text) or _is_short_for(b, y, x.text):
        return True
    is_plain = (p.text + q.text).replace("-", "").replace("'", "").replace("’", "").isalpha()
    if not (
        is_plain and x.word.pos == y.word.pos and (x.key == y.key or _are_synonyms(a, x, b, y))
    ):
        return False
    if x.word.pos == "v":
        return _agree_as_verbs(a, x, b, y)
    if "pronoun" in (x.kind, y.kind):
        # Only a passive turns "she" into "her".
        is_reflexive = any(t.text.lower().endswith(a.meaning.reflexive_endings) for t in (p, q))
        is_turned = p.dep != q.dep and p.tag == q.tag == "PRP" and not is_reflexive
        return is_turned and x.word.role == y.word.role and x.word.lemma in a.meaning.persons
    if p.feature("Gender") != q.feature("Gender") or {x.kind, y.kind} != {"common"}:
        return False
    if x.word.pos != "n":
        return p.tag == q.tag
    are_all = _is_every(a, x) and _is_every(b, y)
    return _is_plural(p) == _is_plural(q) or are_all or (_is_general(a, x) and _is_general(b, y))


def _are_synonyms(a: Side, x: Node, b: Side, y: Node) -> bool:
    # A word by itself is what the text is about.
    if min(len(a.nodes), len(b.nodes)) < 2 or not x.kind == y.kind == "common":
        return False
    lemmas = x.word.lemma, y.word.lemma
    is_light = not a.meaning.light_verbs.isdisjoint(lemmas)
    if is_light or not are_main_synonyms(*lemmas, x.word.pos, a.language.code):
        return False
    before = a.parse[max(x.word.token - _CUE_REACH, 0) : x.word.token]
    return a.language.harmless.mention_words.isdisjoint(token.lemma for token in before)


def _is_short_for(side: Side, node: Node, word: str) -> bool:
    """Recognise "Capt." before a name, or "vol." before a number, in the full word."""
    at, short = node.word.token, node.text.lower().removesuffix(".")
    after = at + 1 + (side.tokens[at + 1 : at + 2] == ["."])
    following = side.parse[after].text if after < len(side.parse) else ""
    # A stop of its own may end a sentence, and an initial may stand for any name.
    is_title = node.text.endswith(".") and len(short) > 1 and following[:1].isupper()
    is_label = (node.text.endswith(".") or after > at + 1) and following[:1].isdigit()
    is_short = short.isalpha() and len(short) <= _LONGEST_SHORT_FORM and len(short) < len(word)
    return (is_title or is_label) and is_short and bool(re.match(".*".join(short), word.lower()))


def _is_every(side: Side, node: Node) -> bool:
    at, every = node.word.token, side.language.harmless.every_word
    near = range(max(at - _NEAR, 0), at)
    return any(side.parse[i].head == at and form_of(side, i) == every for i in near)


def _letters(name: str) -> str:
    """Write a name without its stops and accents."""
    return "".join([c for c in normalize("NFD", name) if c != "." and not combining(c)])


def _before(side: Side, node: Node) -> list[Token]:
    """List a noun's articles and possessors."""
    at = node.word.token
    near = side.parse[max(at - _NEAR, 0) : at]
    return [token for token in near if token.head == at and token.dep in ("det", "poss")]


def _is_plural(token: Token) -> bool:
    return token.tag.endswith("S") or token.feature("Number") == "Plur"


def _is_general(side: Side, node: Node) -> bool:
    """Recognise "a file" and "files", which may mean any; "the files" are more than "the file"."""
    token, before = side.parse[node.word.token], _before(side, node)
    if any(t.dep == "poss" or t.lemma in side.meaning.definite for t in before):
        return False
    # "Glasses" and "goods" are words of their own, and a bare "user" may be a name in code.
    is_lemma = has_entry(token.text.lower(), "n", side.language.code)
    return not is_lemma if _is_plural(token) else bool(before)


def _helpers(side: Side, node: Node) -> list[str]:
    return [form_of(side, i) for i in side.helpers(node) if side.parse[i].tag[:2] == "VB"]


def is_passive(side: Side, node: Node) -> bool:
    """Say whether a verb has a passive's auxiliary."""
    return any(side.parse[i].dep == "auxpass" for i in side.helpers(node))


def _agree_as_verbs(a: Side, x: Node, b: Side, y: Node) -> bool:
    """Let the voice and the aspect differ, but neither the time, the mood nor the person."""
    (first, p), (second, q) = _time(a, x), _time(b, y)
    is_turned = is_passive(a, x) != is_passive(b, y)
    tenses, features = {first, second}, ["Mood", "Tense", *["Person", "Number"] * (not is_turned)]
    if tenses == {"past", "perfect"}:
        # What "has been down" still is.
        if x.kind == "copula" or not a.language.harmless.duration_words.isdisjoint(
            a.tokens[x.word.token :][:_NEAR]
        ):
            return False
        features.remove("Tense")
    elif "VBN" in tenses and tenses <= {"VBN", "VBG", "present", "past"}:
        # A participle has no time of its own: "a car (that was) parked there".
        return is_turned and x.text.lower() == y.text.lower()
    elif len(tenses) > 1 and tenses != {"VBG", "present"}:
        return False
    return all(p.feature(name) == q.feature(name) for name in features)


def _time(side: Side, node: Node) -> tuple[str, Token]:
    """Name a verb's tense, or else its form; and give the word that shows it."""
    helpers = [side.parse[i] for i in side.helpers(node)]
    first = [*helpers, side.parse[node.word.token]][0]
    tense = tense_of(side, node) or first.tag
    is_perfect = any(t.lemma in side.language.grammar.perfect_auxiliaries for t in helpers)
    # "Had left" and "should have left" lie before the time of "left" and "should leave".
    return tense + " perfect" * (is_perfect and tense != "perfect"), first
