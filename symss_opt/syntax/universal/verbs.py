"""Give each chain of verbs one main verb, with its modals and auxiliaries under it."""

from symss_opt.syntax.universal.draft import VERBALS, Draft

#: What belongs to a clause, and not to the word that happens to head it.
CLAUSAL = frozenset({"nsubj", "nsubjpass", "csubj", "mark", "cc", "punct", "expl", "parataxis"})


def gather_verbs(draft: Draft) -> None:
    """Settle which verbs are auxiliaries, as treebanks differ in that."""
    for i, lemma in enumerate(draft.lemmas):
        if draft.pos[i] not in VERBALS:
            continue
        if lemma in draft.lists.modals and _modal(draft, i):
            continue
        main = draft.heads[i]
        if draft.deps[i] == "aux" and lemma not in draft.lists.auxiliaries and i < main:
            # "Sigue lloviendo" and "empezó a correr" have two verbs with a meaning.
            early = [c for c in draft.children[main] if c < i or draft.deps[c] in CLAUSAL]
            draft.lift(i, main, "xcomp")
            for child in early:
                if child < i or draft.deps[child] != "mark":
                    draft.move(child, i, draft.deps[child])
        elif draft.deps[i] in ("aux", "cop") and _is_passive_auxiliary(draft, i):
            draft.deps[i], draft.pos[main] = "auxpass", "VERB"
        elif draft.deps[i] in ("aux", "cop") and lemma in draft.lists.auxiliaries:
            is_helper = (
                draft.feature(main, "VerbForm") in ("Part", "Ger") and draft.pos[main] in VERBALS
            )
            is_copula = lemma in draft.grammar.copulas and draft.pos[main] not in VERBALS
            draft.deps[i] = "aux" if is_helper else "cop" if is_copula else draft.deps[i]


def _is_passive_auxiliary(draft: Draft, i: int) -> bool:
    main = draft.heads[i]
    is_participle = draft.pos[main] in VERBALS and draft.feature(main, "VerbForm") == "Part"
    is_past = draft.feature(main, "Tense") != "Pres"
    return is_participle and is_past and draft.lemmas[i] in draft.grammar.passive_auxiliaries


def _modal(draft: Draft, i: int) -> bool:
    """Hang a modal under the infinitive after it, if there is one."""
    link = draft.lists.modals[draft.lemmas[i]]
    verb = i + 1 + bool(link)
    while not link and verb < len(draft.pos) and draft.pos[verb] in ("ADV", "PRON", "PART"):
        verb += 1
    has_infinitive = verb < len(draft.pos) and draft.feature(verb, "VerbForm") == "Inf"
    if not has_infinitive or (link and draft.forms[i + 1] != link):
        is_modal = draft.deps[i] == "aux" and not link
        draft.tags |= {i: "MD"} if is_modal else {}
        return is_modal
    if draft.deps[verb] in ("cop", "aux", "auxpass") and draft.heads[verb] > verb:
        verb = draft.heads[verb]
    for helper in range(i + bool(link), i - 1, -1):
        if draft.is_under(verb, helper):
            draft.replace(helper, verb, "aux")
        else:
            for child in list(draft.children[helper]):
                draft.move(child, verb, draft.deps[child])
            draft.move(helper, verb, "aux")
        draft.tags[helper] = "MD" if helper == i else "TO"
    return True
