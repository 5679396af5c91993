from hypothesis import given, settings
from hypothesis import strategies as st

from symss_opt import extract_roles
from symss_opt._names import ROLES
from symss_opt.languages.en.writing import WRITING
from symss_opt.syntax import Token, analyse, load_parser
from symss_opt.syntax.cleaning import clean

TAGGED = (
    "dog/NN Anna/NNP him/PRP who/WP that/WDT whose/WP$ none/NN neither/DT most/JJS one/CD $/$ "
    "bite/VB bite/VBN bite/VBG be/VBZ have/VBZ go/VBG give/VBD can/MD to/TO by/IN of/IN in/IN "
    "without/IN there/EX no/DT not/RB only/RB longer/RBR nor/CC -/HYPH non/AFX when/WRB red/JJ"
)
LABELS = (
    "nsubj nsubjpass csubj dobj dative attr acomp agent prep pobj pcomp aux auxpass neg prt mark "
    "advmod advcl ccomp xcomp acl relcl conj cc poss amod det expl punct"
)
RELATIONS = "subject object recipient predicate adverbial clause nested modifier conjunct"


@st.composite
def trees(draw):
    """Any tree at all, however little sense its labels make."""
    tagged = draw(st.lists(st.sampled_from(TAGGED.split()), min_size=1, max_size=12))
    order = draw(st.permutations(range(len(tagged))))
    tokens = {}
    for rank, i in enumerate(order):
        word, tag = tagged[i].split("/")
        head = order[draw(st.integers(0, rank - 1))] if rank else i
        dep = draw(st.sampled_from(LABELS.split())) if rank else "ROOT"
        tokens[i] = Token(word, word.lower(), tag, dep, head)
    return [tokens[i] for i in sorted(tokens)]


def check(tokens):
    result = analyse(tokens)
    positions = [word.token for word in result.words]
    assert positions == sorted(set(positions))
    assert all(word.text == tokens[word.token].text and word.lemma for word in result.words)
    assert {item.role for item in (*result.words, *result.phrases)} <= set(ROLES)
    assert {word.pos for word in result.words} <= set("nvar")
    for word, governor, relation, _ in result.links:
        assert word != governor
        assert {word, governor} <= set(range(len(positions)))
        assert relation in RELATIONS.split()
    return result


@settings(max_examples=200)
@given(trees())
def test_no_noun_or_adjective_is_lost_in_any_tree(tokens):
    kept = {word.token for word in check(tokens).words}
    for i, token in enumerate(tokens):
        if token.text in ("dog", "Anna", "red") and token.dep not in ("prt", "mark"):
            assert i in kept


@given(st.text())
def test_any_text_is_analysed(text):
    written, readable = clean(text, WRITING)
    assert len(written) == len(readable)
    tokens = load_parser().parse([text])[0]
    assert "".join(token.text for token in tokens) == written.replace(" ", "")
    check(tokens)


NOUNS = ["teacher", "dog", "old farmer", "lawyer", "young nurse", "child"]
VERBS = [("saw", "seen"), ("followed", "followed"), ("bit", "bitten"), ("praised", "praised")]


@given(st.permutations(NOUNS), st.sampled_from(VERBS))
def test_a_passive_has_the_roles_of_its_active(nouns, verb):
    agent, patient = nouns[:2]
    expected = {"subject": agent.split()[-1], "verb": None, "object": patient.split()[-1]}
    for form, text in zip(
        verb,
        (f"The {agent} {{}} the {patient}.", f"The {patient} was {{}} by the {agent}."),
        strict=True,
    ):
        found = {phrase.role: phrase.head for phrase in extract_roles(text.format(form))}
        assert found == expected | {"verb": form}


def test_depth_is_no_limit():
    tokens = [Token("say", "say", "VBD", "ccomp", max(i - 1, 0)) for i in range(5000)]
    assert len(analyse(tokens).phrases) == 5000


def test_links_grow_in_step_with_coordination():
    n = 300
    nouns = [
        Token("dog", "dog", "NN", "conj" if i else "nsubj", i - 1 if i else n) for i in range(n)
    ]
    verbs = [Token("ran", "run", "VBD", "conj", max(i - 1, n)) for i in range(n, 2 * n)]
    assert len(analyse(nouns + verbs).links) < 20 * n
