"""The small words that one text may have and the other do without."""

from itertools import pairwise

from symss_opt.features.aligned.nodes import Node
from symss_opt.verdict.forms import form_of, is_passive
from symss_opt.verdict.tokens import FINITE, Tokens, is_date, is_present_copula


def drop_spare_words(a: Tokens, b: Tokens) -> None:
    """Pass over the tokens that need no partner, and mark the seams that they leave."""
    sides = (a, b), (b, a)
    spare = [{i for i in this.left_over() if _is_spare(this, i, other)} for this, other in sides]
    for (this, other), dropped in zip(sides, spare, strict=True):
        this.seams = _seams(this, other, dropped)
        this.drop(dropped)


def _is_spare(this: Tokens, i: int, other: Tokens) -> bool:
    """Say whether a token needs no partner. A word with a content of its own always does."""
    if i in this.nodes and this.nodes[i].kind not in ("copula", "pronoun"):
        return False
    if this.forms[i] != form_of(this.side, i) and this.side.parse[i].dep == "mark":  # "So that".
        return False
    rules = (
        _is_idle_question_mark,
        _is_unsaid_copula,
        _is_unsaid_and,
        _is_idle_preposition,
        _opens_request,
    )
    return (
        is_helper(this, i)
        or shows_link(this, i)
        or _opens_apposition(this, i)
        or any(rule(this, i, other) for rule in rules)
    )


def _seams(this: Tokens, other: Tokens, spare: set[int]) -> set[int]:
    """Find where a link is shown in another way, so that the parses must bear it out."""
    turned = {
        i
        for i, node in this.nodes.items()
        if node.word.pos == "v"
        and (twin := other.nodes.get(this.partners.get(i, -1)))
        and is_passive(this.side, node) != is_passive(other.side, twin)
        and not (_is_participle(this, node) or _is_participle(other, twin))
    }
    linking = {i for i in spare if shows_link(this, i) and not _keeps_links(this, i, spare)}
    return turned | linking | {after for i, after in pairwise(this.kept) if i in turned}


def _is_participle(this: Tokens, verb: Node) -> bool:
    """Recognise the "written" of "a song written by Wever", which is passive with no "was"."""
    token = this.side.parse[verb.word.token]
    has_object = any(t.dep == "dobj" and t.head == verb.word.token for t in this.side.parse)
    return (
        token.tag == "VBN"
        and token.dep in ("acl", "advcl")
        and not (has_object or this.side.helpers(verb))
    )


def _keeps_links(this: Tokens, i: int, spare: set[int]) -> bool:
    """Recognise a plain "that", a "which is", or the "of" of "the island of Bali"."""
    before, after = (this.nodes.get(k) for k in this.beside(i))
    if this.forms[i] == this.side.language.grammar.of_word and before and after:
        first, second = (this.partners.get(node.word.token, -1) for node in (before, after))
        return before.text.islower() and after.kind == "name" and second == first + 1
    # In a caption, "a cat that is drinking" is "a cat is drinking".
    is_caption = [k for k in this.kept if this.side.parse[k].tag in FINITE] == [i + 1]
    is_relative = is_caption or (_opens_apposition(this, i) and i + 1 in spare)
    return this.side.parse[i].dep == "mark" or (is_relative and this.side.parse[i].tag[0] == "W")


def is_helper(this: Tokens, i: int) -> bool:
    """Recognise the "is", "has" or "does" of a verb whose tense has been found to agree."""
    token = this.side.parse[i]
    if token.tag[:2] != "VB" or token.head not in this.partners or token.head not in this.nodes:
        return False
    is_plain = token.lemma in this.side.language.universal.auxiliaries or token.text[0] in "'’"
    verb = this.nodes[token.head]
    return is_plain and verb.word.pos == "v" and i in this.side.helpers(verb)


def shows_link(this: Tokens, i: int) -> bool:
    """Recognise a word such as a passive's "by", whose link can be shown in another way."""
    side, token = this.side, this.side.parse[i]
    grammar, universal = side.language.grammar, side.language.universal
    if token.lemma in grammar.relative_pronouns and side.parse[token.head].dep == "relcl":
        return token.dep != "poss" and i not in this.nodes
    # The marker of an object has no place in the tree.
    if token.tag == "POS" or (token.tag == "EX" and token.lemma in universal.object_markers):
        return True
    if token.dep == "mark":
        return token.lemma in grammar.complementisers
    relations = {relation for node in this.objects_of(i) for _, relation, _ in node.slots}
    return (
        (token.lemma == grammar.of_word and bool(relations))
        or (token.lemma in universal.agent_markers and "subject" in relations)
        or (token.lemma in grammar.dative_verbs and "recipient" in relations)
    )


def _is_unsaid_copula(this: Tokens, i: int, other: Tokens) -> bool:
    """Recognise the "is" of "a cat is on a mat", where the other text is a caption with no verb."""
    if i == 0 or not is_present_copula(this.side, i):
        return False
    # The tagger may see a verb in one text only.
    verbs = (j for j in other.kept if other.side.parse[j].tag in FINITE)
    return all(
        j in other.partners and this.side.parse[other.partners[j]].tag not in FINITE for j in verbs
    )


def _opens_apposition(this: Tokens, i: int) -> bool:
    """Recognise either word of a "which is" that the other text does without."""
    grammar, parse = this.side.language.grammar, this.side.parse
    return any(
        parse[k].lemma in grammar.relative_pronouns
        and parse[k].dep.startswith("nsubj")
        and parse[parse[k].head].dep == "relcl"
        and (is_present_copula(this.side, k + 1) or parse[k + 1].dep == "auxpass")
        and this.partners.keys().isdisjoint((k, k + 1))
        for k in (i - 1, i)
        if 0 <= k < len(parse) - 1
    )


def _is_idle_preposition(this: Tokens, i: int, other: Tokens) -> bool:
    """Recognise the "on" of "born on 4 June", and an "in" for the comma of "Dallas, Texas"."""
    if this.forms[i] not in this.side.language.harmless.placing_prepositions:
        return False
    before, after = (this.nodes.get(k) for k in this.beside(i))
    if after is None or after.word.token not in this.partners:
        return False
    are_names = before is not None and before.kind == after.kind == "name"
    return is_date(after) or (are_names and this.partners[after.word.token] in other.pauses)


def _is_unsaid_and(this: Tokens, i: int, other: Tokens) -> bool:
    """Recognise an "and" where the other text makes a pause, and has no "or" to go on with."""
    grammar, after = this.side.language.grammar, this.beside(i)[1]
    is_and = this.forms[i] in this.side.meaning.and_or and this.forms[i] != grammar.or_word
    return (
        is_and
        and this.partners.get(after) in other.pauses
        and grammar.or_word not in other.side.tokens
    )


def _opens_request(this: Tokens, i: int, other: Tokens) -> bool:
    """Recognise a "could you" that the other text has lost along with its "please"."""
    has_kept = this.side.parse[0].start == 0 and any(t.start for t in other.side.parse[:1])
    return i < 2 and has_kept and _is_request(this) and _is_request(other)


def _is_request(this: Tokens) -> bool:
    meaning, words = this.side.meaning, this.side.source.written[:20].lower().split()
    return words[1:2] == [meaning.addressee] and words[0] in meaning.request_openers


def _is_idle_question_mark(this: Tokens, i: int, other: Tokens) -> bool:
    """Recognise a "?" that is doubled, or ends a text whose first word asks already or requests."""
    side, meaning = this.side, this.side.meaning
    if this.forms[i] != "?" or any(token[0].isalnum() for token in side.tokens[i:]):
        return False
    first = side.parse[0]
    is_inverted = first.lemma in meaning.inverting_verbs and first.tag != "VB"
    is_open = not meaning.question_words.keys().isdisjoint(side.tokens[:2])
    return _is_request(this) or is_inverted or is_open or "?" in other.side.tokens[-2:]
