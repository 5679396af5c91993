"""The tree rules, on trees written for these tests. Nothing here needs benepar or torch."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk import Tree

from symss_opt.languages.en.constituency.dependencies import to_tokens
from symss_opt.languages.en.constituency.parser import load_segmenter
from symss_opt.syntax import analyse, extract_roles


@pytest.fixture(scope="module")
def read():
    """Convert a tree whose words are written as ``dog/NN``."""
    _, lemmatiser = load_segmenter()

    def leaf(text):
        word, _, tag = text.rpartition("/")
        return Tree(tag, [word])

    def convert(text):
        tree = Tree.fromstring(f"(TOP {text})", read_leaf=leaf)
        return to_tokens(tree, [lemmatiser.lemma(word, tag) for word, tag in tree.pos()])

    return convert


# Each tree comes with arcs that it must have, written as word:label:governor.
ARCS = {
    "ditransitive": (
        "(S (NP Ann/NNP) (VP gave/VBD (NP him/PRP) (NP a/DT red/JJ book/NN)) ./.)",
        "Ann:nsubj:gave gave:ROOT:gave him:dative:gave book:dobj:gave a:det:book red:amod:book",
    ),
    "passive": (
        "(S (NP It/PRP) (VP has/VBZ n't/RB (VP been/VBN (VP sold/VBN (PP by/IN (NP Tom/NNP))))))",
        "It:nsubjpass:sold has:aux:sold n't:neg:sold been:auxpass:sold by:agent:sold Tom:pobj:by",
    ),
    "passive tagged as a past tense": (
        "(S (NP He/PRP) (VP got/VBD (VP kicked/VBD (PP by/IN (NP mules/NNS)))))",
        "He:nsubjpass:kicked got:auxpass:kicked by:agent:kicked",
    ),
    "deadline": (
        "(S (NP It/PRP) (VP was/VBD (VP paid/VBN (PP by/IN (NP Friday/NNP)))))",
        "by:prep:paid",
    ),
    "perfect": (
        "(S (NP He/PRP) (VP 's/VBZ (VP left/VBN (NP town/NN) (PP by/IN (NP car/NN)))))",
        "He:nsubj:left 's:aux:left town:dobj:left by:prep:left",
    ),
    "shared passive auxiliary": (
        "(S (NP It/PRP) (VP was/VBD (VP (VP built/VBN) and/CC (VP sold/VBN (PP by/IN "
        "(NP Tom/NNP))))))",
        "was:auxpass:built and:cc:built sold:conj:built by:agent:sold",
    ),
    "copula": (
        "(S (NP (NP Ann/NNP 's/POS) son/NN) (VP is/VBZ (ADJP very/RB tall/JJ)))",
        "Ann:poss:son 's:case:Ann son:nsubj:is tall:acomp:is very:advmod:tall",
    ),
    "existential": (
        "(S (NP There/EX) (VP is/VBZ (NP a/DT cat/NN)))",
        "There:expl:is cat:attr:is",
    ),
    "times around the verb": (
        "(S (NP The/DT firm/NN) (NP yesterday/NN) (VP shut/VBD (PRT down/RP) (NP mills/NNS) "
        "(NP this/DT year/NN)))",
        "firm:nsubj:shut yesterday:npadvmod:shut down:prt:shut mills:dobj:shut year:npadvmod:shut",
    ),
    "times as arguments": (
        "(S (NP Last/JJ year/NN) (VP took/VBD (NP several/JJ months/NNS)))",
        "year:nsubj:took months:dobj:took",
    ),
    "extent": (
        "(S (NP Rents/NNS) (VP fell/VBD (NP 5/CD %/NN) (NP Nov./NNP 3/CD)))",
        "%:npadvmod:fell 5:nummod:% Nov.:npadvmod:fell",
    ),
    "inverted quotation": (
        "(SINV ``/`` (S (NP We/PRP) (VP won/VBD)) ,/, ''/'' (VP said/VBD) (NP (NP Kim/NNP) ,/, "
        "(NP the/DT coach/NN)))",
        "won:ccomp:said Kim:nsubj:said coach:appos:Kim",
    ),
    "inversion labelled as a plain clause": (
        "(S (S (NP We/PRP) (VP won/VBD)) ,/, (VP said/VBD) (NP Kim/NNP))",
        "won:ccomp:said Kim:nsubj:said",
    ),
    "inverted condition": (
        "(S (SBAR (SINV Had/VBD (NP she/PRP) (VP known/VBN))) ,/, (NP we/PRP) (VP left/VBD))",
        "she:nsubj:known Had:aux:known known:advcl:left",
    ),
    "aside": (
        "(S (NP Rents/NNS) (PRN ,/, (NP agents/NNS) (VP say/VBP) ,/,) (VP fell/VBD))",
        "Rents:nsubj:fell agents:nsubj:say say:parataxis:fell",
    ),
    "question about the object": (
        "(SBARQ (WHNP Who/WP) (SQ did/VBD (NP it/PRP) (VP bite/VB)) ?/.)",
        "Who:dobj:bite did:aux:bite it:nsubj:bite",
    ),
    "question about the subject": (
        "(SBARQ (WHNP Which/WDT dog/NN) (SQ (VP bit/VBD (NP him/PRP))))",
        "dog:nsubj:bit him:dobj:bit",
    ),
    "question without its inner bracket": (
        "(SBARQ (WHNP What/WP) is/VBZ (NP the/DT plan/NN) ?/.)",
        "What:attr:is plan:nsubj:is",
    ),
    "copular question": (
        "(SQ Is/VBZ (NP she/PRP) (NP a/DT nurse/NN) ?/.)",
        "she:nsubj:Is nurse:attr:Is",
    ),
    "stranded preposition": (
        "(SBARQ (WHNP Who/WP) (SQ did/VBD (NP you/PRP) (VP talk/VB (PP to/IN))))",
        "Who:pobj:to to:prep:talk",
    ),
    "distant gap": (
        "(NP (NP men/NNS) (SBAR (WHNP who/WP) (S (NP I/PRP) (VP think/VBP (SBAR (S "
        "(VP were/VBD (VP hurt/VBN))))))))",
        "think:relcl:men who:nsubjpass:hurt hurt:ccomp:think",
    ),
    "relative with a time before its verb": (
        "(NP (NP rents/NNS) (SBAR (WHNP which/WDT) (S (NP last/JJ year/NN) (VP fell/VBD))))",
        "which:nsubj:fell year:npadvmod:fell",
    ),
    "reduced relative": (
        "(NP (NP a/DT mill/NN) (VP owned/VBN (PP by/IN (NP monks/NNS))))",
        "owned:acl:mill by:agent:owned",
    ),
    "complement and purpose": (
        "(S (NP We/PRP) (VP want/VBP (S (VP to/TO (VP sell/VB (NP it/PRP) (S (VP to/TO "
        "(VP pay/VB))))))))",
        "sell:xcomp:want pay:advcl:sell",
    ),
    "subordinators": (
        "(S (NP I/PRP) (VP said/VBD (SBAR that/IN (S (NP he/PRP) (VP left/VBD))) "
        "(SBAR because/IN (S (NP you/PRP) (VP asked/VBD)))))",
        "left:ccomp:said that:mark:left asked:advcl:said because:mark:asked",
    ),
    "clause as subject": (
        "(S (S (VP Mending/VBG (NP nets/NNS))) (VP pays/VBZ (PP without/IN (S (VP tiring/VBG)))))",
        "Mending:csubj:pays nets:dobj:Mending tiring:pcomp:without",
    ),
    "flat coordination of heads": (
        "(S (NP old/JJ cats/NNS ,/, hens/NNS and/CC dogs/NNS) (VP eat/VBP or/CC drink/VBP))",
        "old:amod:cats cats:nsubj:eat hens:conj:cats dogs:conj:hens drink:conj:eat",
    ),
    "flat coordination of modifiers": (
        "(NP stock/NN and/CC bond/NN prices/NNS)",
        "prices:ROOT:prices stock:compound:prices bond:conj:stock",
    ),
    "coordinated clauses": (
        "(S (SBAR If/IN (S (NP it/PRP) (VP rains/VBZ))) ,/, (S (NP I/PRP) (VP stay/VBP)) and/CC "
        "(S (NP you/PRP) (VP go/VBP)))",
        "rains:advcl:stay go:conj:stay",
    ),
    "adverb of the second verb": (
        "(S (NP He/PRP) (VP (VP came/VBD) and/CC (ADVP never/RB) (VP left/VBD)))",
        "never:neg:left",
    ),
    "elided verb": (
        "(S (NP He/PRP) (VP does/VBZ (VP (PP at/IN (NP home/NN)))))",
        "He:nsubj:does at:prep:does",
    ),
    "prepositional phrase without its bracket": (
        "(S (NP We/PRP) (VP put/VBD (NP it/PRP) in/IN (NP a/DT box/NN)))",
        "it:dobj:put in:prep:put box:pobj:in",
    ),
    "amount": (
        "(S (NP It/PRP) (VP cost/VBD (NP (QP about/IN $/$ 5/CD million/CD))))",
        "million:dobj:cost 5:compound:million $:quantmod:million",
    ),
    "old conventions": (
        "(NP a/DT well-known/JJ crude-oil/NN trader/NN)",
        "well-known:amod:trader crude-oil:compound:trader",
    ),
    "revised conventions": (
        "(NP a/DT (ADJP well/RB -/HYPH known/VBN) (NML crude/JJ -/HYPH oil/NN) trader/NN)",
        "well:advmod:known known:amod:trader crude:amod:oil oil:compound:trader -:punct:oil",
    ),
    "hyphenated verb": (
        "(S (NP She/PRP) (VP test/VB -/HYPH drove/VBD (NP it/PRP)))",
        "She:nsubj:drove test:compound:drove it:dobj:drove",
    ),
}


@pytest.mark.parametrize(("tree", "expected"), ARCS.values(), ids=ARCS)
def test_labels_and_governors(read, tree, expected):
    tokens = read(tree)
    arcs = {f"{token.text}:{token.dep}:{tokens[token.head].text}" for token in tokens}
    assert set(expected.split()) <= arcs


@pytest.mark.parametrize(
    "tree",
    [
        "(S (NP The/DT man/NN) (VP was/VBD (VP bitten/VBN (PP by/IN (NP the/DT dog/NN)))) ./.)",
        "(S (NP Mary/NNP) (VP was/VBD (VP given/VBN (NP a/DT book/NN) (PP by/IN (NP John/NNP)))))",
        "(S (NP She/PRP) (VP picked/VBD (PRT up/RP) (NP the/DT keys/NNS) (NP yesterday/NN)) ./.)",
        "(S (NP (NP The/DT woman/NN) (SBAR (WHNP who/WP) (S (VP lives/VBZ (ADVP here/RB))))) "
        "(VP wants/VBZ (S (VP to/TO (VP leave/VB)))) ./.)",
        "(S (NP They/PRP) (VP elected/VBD (S (NP him/PRP) (NP president/NN))) ./.)",
        "(S (NP (NP The/DT owner/NN) (PP of/IN (NP the/DT shop/NN))) (VP is/VBZ (ADJP kind/JJ)))",
        "(SBARQ (WHNP What/WP) (SQ did/VBD (NP the/DT boy/NN) (VP eat/VB)) ?/.)",
        "(S (VP Close/VB (NP the/DT door/NN)) ./.)",
    ],
)
def test_trees_give_the_phrases_that_spacy_gives(read, tree):
    tokens = read(tree)
    assert analyse(tokens).phrases == extract_roles(" ".join(token.text for token in tokens))


def test_positions_count_from_the_start_of_the_text():
    tree = Tree.fromstring("(TOP (S (NP (NNS Dogs)) (VP (VBP bark))))")
    assert [token.head for token in to_tokens(tree, ["dog", "bark"], start=7)] == [8, 8]


WORDS = (
    "dog/NN Ann/NNP Friday/NNP it/PRP there/EX who/WP that/WDT 's/POS 's/VBZ is/VBZ seen/VBN "
    "saw/VBD will/MD to/TO by/IN that/IN and/CC not/RB red/JJ 5/CD ,/, -/HYPH ``/`` x/UNK"
)
LABELS = "S S SINV SQ SBAR SBAR SBARQ NP NP NML VP VP PP WHNP ADJP ADVP QP PRN UCP FRAG X"
TREES = st.recursive(
    st.sampled_from([Tree(w.split("/")[1], [w.split("/")[0]]) for w in WORDS.split()]),
    lambda trees: st.builds(
        Tree, st.sampled_from(LABELS.split()), st.lists(trees, min_size=1, max_size=5)
    ),
    max_leaves=20,
)


@settings(max_examples=200)
@given(TREES)
def test_any_tree_gives_one_root_that_every_word_reaches(tree):
    tokens = to_tokens(Tree("TOP", [tree]), tree.leaves())
    assert [token.text for token in tokens] == tree.leaves()
    (root,) = (i for i, token in enumerate(tokens) if token.head == i)
    for position in range(len(tokens)):
        for _ in tokens:
            position = tokens[position].head
        assert position == root
    assert analyse(tokens).tokens == tokens
