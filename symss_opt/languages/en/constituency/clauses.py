"""The grammatical functions within a clause, which Treebank parsers leave unmarked."""

from symss_opt.languages.en.constituency.constituents import (
    ADJECTIVES,
    CLAUSES,
    NOUNS,
    PUNCTUATION,
    VERBS,
    Constituent,
)
from symss_opt.languages.en.constituency.heads import conjuncts, is_auxiliary
from symss_opt.languages.en.constituency.words import (
    AMOUNTS,
    BE,
    CHANGE_VERBS,
    COMPLEMENTISERS,
    CONTROL_VERBS,
    DATES,
    GET,
    LINKING_VERBS,
    NAMING_VERBS,
    PERIODS,
    POINTERS,
    TIME_VERBS,
)

_FINITE = {"VBD", "VBZ", "VBP", "MD"}
_QUOTES = {"``", "''"}


def _is_temporal(phrase: Constituent) -> bool:
    """Say whether a noun phrase reads as a time: "Friday", "last week", "the other day"."""
    word = phrase.word
    if word.text in DATES:
        return word.label == "NNP" or word.text not in {"march", "may", "august"}
    sisters = {sister.text for sister in word.before()}
    return word.lemma in PERIODS and bool(sisters & (POINTERS | DATES))


def subject(clause: Constituent) -> Constituent | None:
    """Return the child of a clause that is its subject."""
    head = clause.head
    if head is None or conjuncts(clause):
        return None
    left = head.before()
    right = [child for child in clause.children[len(left) + 1 :] if child.label == "NP"]
    following = min(right, key=_is_temporal, default=None)
    if clause.label == "SINV" and following and not any(map(is_auxiliary, left)):
        return following
    nominals = [child for child in reversed(left) if child.label in {"NP", "UCP", "PRP", *NOUNS}]
    if plain := [child for child in nominals if not _is_temporal(child)]:
        # In "Kim, a lawyer, left" with a flat apposition, the first is the subject.
        is_apposition = len(plain) > 1 and plain[0].follows({","}) and head.follows({","})
        return plain[1] if is_apposition else plain[0]
    near = [child for child in left if child.label not in {"ADVP", *_QUOTES}]
    if near and near[-1].label in {"S", "SBAR"} and head.label == "VP":
        return near[-1]
    if clause.label == "S" and any(sister.label == "WHNP" for sister in clause.before()):
        return None
    # A question, or an inversion that the parser has not labelled as one.
    if following and head.word.label in _FINITE:
        return following
    return nominals[0] if nominals else None


def _auxiliaries(verb: Constituent) -> list[Constituent]:
    """List the auxiliaries that govern a verb, the nearest first, shared ones included."""
    found: list[Constituent] = []
    node = verb
    while (parent := node.parent) and parent.label in {"VP", "SQ", "SINV"}:
        if node is not parent.head and node not in conjuncts(parent):
            break
        if node.label == "VP":
            found += [sister for sister in reversed(node.before()) if is_auxiliary(sister)]
        node = parent
    return found


def _passive_auxiliary(verb: Constituent) -> Constituent | None:
    # Taggers confuse the past tense with the participle, but only the latter follows "be".
    if verb.label not in {"VBN", "VBD"} or verb.text == "been":
        return None
    nearest = _auxiliaries(verb)[:1]
    if not nearest or nearest[0].text not in BE | GET:
        return None
    is_has = nearest[0].text == "'s" and verb.parent and verb.parent.find({"NP", "S", "SBAR"})
    return None if is_has else nearest[0]


def _is_passive(verb: Constituent) -> bool:
    if _auxiliaries(verb):
        return _passive_auxiliary(verb) is not None
    above = verb.parent and verb.parent.parent
    return verb.label == "VBN" or (verb.label == "VBD" and bool(above and above.label == "NP"))


def _is_finite(clause: Constituent) -> bool:
    first = [*_auxiliaries(clause.word)[::-1], clause.word][0]
    return first.label in _FINITE


def _has_subject(clause: Constituent) -> bool:
    return any(subject(node) for node in clause.spine() if node.label in {"S", "SINV", "SQ"})


def _subject_label(verb: Constituent, kind: str = "nsubj") -> str:
    return f"{kind}pass" if _passive_auxiliary(verb) else kind


def clause_function(child: Constituent, parent: Constituent) -> str | None:
    """Label a dependent in a clause or a verb phrase, unless its category alone decides."""
    verb = parent.word
    if parent.label in {"S", "SINV", "SQ"} and child is subject(parent):
        if child.word.label == "EX":
            return "expl"
        return _subject_label(verb, "csubj" if child.label in CLAUSES else "nsubj")
    if parent.label in {"SBAR", "SBARQ"} and child.label in {"IN", "DT", "TO", "NN", "WDT"}:
        return "mark"
    if is_auxiliary(child):
        return "auxpass" if child is _passive_auxiliary(verb) else "aux"
    follows_verb = verb.label in VERBS or parent.label == "VP"
    follows_verb &= child.word.position > verb.position
    if child.label == "NP":
        return _object_function(child, verb) if follows_verb else "npadvmod"
    if child.label == "PP" and child.word.text == "by" and _is_passive(verb):
        is_means = child.find({"S"}) or any(map(_is_deadline, child.find({"NP"})))
        return "prep" if is_means else "agent"
    if child.label in ADJECTIVES:
        if parent.label != "VP" and not follows_verb:
            return "acomp" if verb.text in BE else "advcl"
        return "oprd" if _objects(child.before(), verb) else "acomp"
    if child.label == "UCP" and verb.text in BE:
        return "acomp" if child.word.label in ADJECTIVES else "attr"
    if child.label in CLAUSES | {"VP"}:
        is_inner = follows_verb and (parent.label == "VP" or parent.head is verb)
        return _complement_function(child, verb) if is_inner else _outer_function(child)
    return None


def _is_deadline(phrase: Constituent) -> bool:
    return _is_temporal(phrase) or phrase.word.label == "CD" or phrase.word.lemma in AMOUNTS


def _is_adverbial(phrase: Constituent, verb: Constituent) -> bool:
    """Say whether a noun phrase after a verb tells when or how much."""
    word = phrase.word
    if verb.lemma in CHANGE_VERBS and (word.label == "CD" or word.lemma in AMOUNTS):
        return True
    if phrase.follows({","}) and any(sister.label == "NP" for sister in phrase.before()):
        return True
    is_first = not any(sister.label in {"NP", "ADJP", "PP", "ADVP"} for sister in phrase.before())
    if is_first and (verb.text in BE or verb.lemma in TIME_VERBS):
        return False
    is_duration = not is_first and word.lemma in PERIODS and not phrase.find({"PP"})
    return _is_temporal(phrase) or is_duration


def _objects(sisters: list[Constituent], verb: Constituent) -> list[Constituent]:
    after = [s for s in sisters if s.label == "NP" and s.word.position > verb.position]
    if after and (clause := after[0].parent) and clause.label != "VP":
        after = [phrase for phrase in after if phrase is not subject(clause)]
    return [phrase for phrase in after if not _is_adverbial(phrase, verb)]


def _object_function(phrase: Constituent, verb: Constituent) -> str:
    objects = _objects(phrase.parent.children if phrase.parent else [], verb)
    if phrase not in objects[:2]:
        return "npadvmod"
    if verb.text in BE or verb.lemma in LINKING_VERBS:
        return "attr" if phrase is objects[0] else "npadvmod"
    if verb.lemma in NAMING_VERBS:
        return "oprd" if phrase is not objects[0] or _is_passive(verb) else "dobj"
    return "dative" if phrase is not objects[:2][-1] else "dobj"


def _complement_function(clause: Constituent, verb: Constituent) -> str:
    """Label a clause that follows a verb."""
    is_set_off = clause.follows({",", ":"})
    between = [s for s in clause.before() if s.word.position > verb.position]
    has_object = bool(_objects(between, verb))
    if clause.label == "SBAR":
        clause = [*conjuncts(clause), clause][0]
        opener = next(clause.words())
        if (
            opener.text in COMPLEMENTISERS
            or clause.label == "S"
            or clause.children[0].label in {"S", "WHADJP"}
        ):
            return "ccomp"
        if opener.text in {"if", "how", "why"} or clause.find({"WHNP"}):
            is_asked = opener.text != "if" or verb.lemma in {"ask", "wonder", "know", "see"}
            return "ccomp" if is_asked and not is_set_off else "advcl"
        return "advcl"
    if _has_subject(clause) or clause.label not in {"S", "VP"} or clause.follows(_QUOTES):
        return "advcl" if is_set_off and not _is_finite(clause) else "ccomp"
    if clause.label == "VP" and clause.word.label in {"IN", "TO"}:
        return "prep"
    if clause.word.label not in VERBS:
        return "advcl" if is_set_off else "oprd"
    is_remote = has_object or any(sister.label in {"PP", "PRT", "NP"} for sister in between)
    return "advcl" if is_set_off or (is_remote and verb.lemma not in CONTROL_VERBS) else "xcomp"


def _outer_function(clause: Constituent) -> str:
    """Label a clause outside the verb phrase: a quotation, or else an adverbial."""
    if clause.label == "SBAR":
        return "ccomp" if next(clause.words()).text in COMPLEMENTISERS else "advcl"
    is_quoted = clause.follows({"``"}) or (clause.label != "VP" and _is_finite(clause))
    is_condition = clause.label == "SINV" and is_auxiliary(clause.children[0])
    return "ccomp" if is_quoted and not is_condition else "advcl"


def gap(clause: Constituent) -> tuple[Constituent, str]:
    """Find what a fronted "who", "which" or "what" depends on in a clause, and as what."""
    verb = clause.word
    if not _has_subject(clause) and (_is_finite(clause) or not _auxiliaries(verb)):
        return verb, _subject_label(verb)
    phrases = [node for node in clause.spine() if node.label in {"VP", "SQ"}]
    dependents = [child for node in phrases for child in node.content if child is not node.head]
    for child in dependents:
        if child.label == "PP" and all(c.label in PUNCTUATION for c in child.children[1:]):
            return child.word, "pobj"
    has_object = bool(_objects(dependents, verb))
    for child in dependents:
        is_complement = child.label in {"S", "SBAR"} and child.children[0].label != "IN"
        if is_complement and not has_object and not child.find({"WHNP", "WHADVP"}):
            return gap(child) if child.word.label in VERBS else (verb, "dobj")
    return verb, "attr" if verb.text in BE else "dobj"
