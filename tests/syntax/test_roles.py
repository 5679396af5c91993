import pytest

from symss_opt import extract_roles
from symss_opt.syntax import analyse, load_parser


def analysis(text):
    return analyse(load_parser().parse([text])[0])


def roles(text):
    """Write out the phrases, but for the nested ones, with the initials of their roles."""
    phrases = (phrase for phrase in extract_roles(text) if phrase.role != "other")
    return " ".join(f"{phrase.role[0]}:{phrase.head}" for phrase in phrases)


def links(text):
    result = analysis(text)
    lemmas = [word.lemma for word in result.words]
    return {(lemmas[i], relation, lemmas[j], marker) for i, j, relation, marker in result.links}


def meaning(text):
    return {(w.lemma, w.negated, w.modal) for w in analysis(text).words}, links(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The man was bitten by the dog.", "o:man v:bitten s:dog"),
        ("The soup is hot.", "s:soup v:is o:hot"),
        ("This is an old story.", "s:This v:is o:story"),
        ("She sang loudly in the kitchen.", "s:She v:sang a:loudly a:kitchen"),
        ("Cats and dogs eat meat.", "s:Cats s:dogs v:eat o:meat"),
        ("The dog that barked ran.", "s:dog v:ran s:dog v:barked"),
        ("He said that the plan failed.", "s:He v:said s:plan v:failed"),
        ("She wants to sell the house.", "s:She v:wants s:She v:sell o:house"),
        ("The joke made him happy.", "s:joke v:made o:him o:happy"),
        ("What did the cat eat?", "o:What s:cat v:eat"),
        ("Close the door.", "v:Close o:door"),
        ("A red sports car.", "s:car"),
        ("Two pilots rescued after crash", "o:pilots v:rescued a:crash"),
        ("Two soldiers killed in attack", "o:soldiers v:killed a:attack"),
        ("It rained. We left.", "s:It v:rained s:We v:left"),
    ],
)
def test_roles(text, expected):
    assert roles(text) == expected


def test_a_nested_phrase_is_other():
    phrases = extract_roles("The owner of the shop smiled.")
    assert [(p.role, p.lemma, p.pos, p.clause) for p in phrases] == [
        ("subject", "owner", "n", 0),
        ("other", "shop", "n", 0),
        ("verb", "smile", "v", 0),
    ]


@pytest.mark.parametrize(
    "wordings",
    [
        "The dog bit the man.|The man was bitten by the dog.|The man got bitten by the dog.",
        "The dog bit the man.|It was the dog that bit the man.",
        "He has eaten the cake.|He's eaten the cake.",
        "The woman is putting away a flute.|A flute is being put away by the woman.",
        "Did the dog bite the man?|Was the man bitten by the dog?",
        "The dog bit the man in the park.|In the park, the dog bit the man."
        "|The man was bitten by the dog in the park.|The man was bitten in the park by the dog.",
        "The chef cooked dinner on Monday.|Dinner was cooked by the chef on Monday.",
        "John gave Mary a book.|John gave a book to Mary.|Mary was given a book by John."
        "|A book was given to Mary by John.",
        "She baked him a cake.|She baked a cake for him.",
        "A man is running.|There is a man running.|A man running.",
        "A dog is in the garden.|There is a dog in the garden.|In the garden is a dog.",
        "The king's daughter sang.|The daughter of the king sang.",
        "The man who was bitten by the dog left.|The man bitten by the dog left.",
        "The book that she wrote is long.|The book she wrote is long.",
        "The man was arrested and charged by the police.|The police arrested and charged the man.",
        "Cats and dogs eat meat.|Meat is eaten by cats and dogs.",
        "She asked him to leave.|He was asked by her to leave.",
        "She turned off the light.|She turned the light off.|The light was turned off by her.",
        "The child drinks milk.|Milk is drunk by the child.",
        "It costs $1,500.|It costs 1,500 dollars.",
        "Most dogs swim.|Most of the dogs swim.",
        "He must leave.|He has to leave.",
        "He won't go.|He will not go.|He is not going to go.|He'll never go.",
        "He cannot swim.|He can't swim.|He can not swim.",
        "Nobody came.|No one came.|No-one came.|Someone did not come.",
        "I saw nobody.|I didn't see anybody.|I never saw anyone.",
        "No man is playing a guitar.|There is no man playing a guitar.",
        "No dog barked.|None of the dogs barked.|Dogs no longer bark.|Dogs hardly bark.",
        "He neither smokes nor drinks.|He does not smoke or drink.",
        "Neither John nor Mary came.|John and Mary did not come.",
        "Nobody did not come.|Someone came.",
        "A man with no hat is walking.|A man without a hat is walking.",
    ],
)
def test_wordings_of_one_content_agree(wordings):
    first, *others = wordings.split("|")
    assert links(first)
    for other in others:
        assert meaning(other) == meaning(first), other


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("The dog did not bark.", {"bark"}),
        ("He said that she never lied.", {"lie"}),
        ("He did not say that she lied.", {"say"}),
        ("Nothing happened.", {"happen"}),
        ("He left without paying.", {"pay"}),
        ("He left for no reason.", {"reason"}),
        ("No dog barked or growled.", {"bark", "growl"}),
        ("No dog and no cat slept.", {"sleep"}),
        ("He did not run but walked.", {"run"}),
        ("He is a non-smoker.", {"smoker"}),
        ("She is not only clever but also kind.", set()),
        ("No, he stayed.", set()),
    ],
)
def test_scope_of_negation(text, negated):
    assert {word.lemma for word in analysis(text).words if word.negated} == negated


def test_prepositions_mark_links():
    assert links("He flew from Paris to London.") == {
        ("he", "subject", "fly", ""),
        ("paris", "adverbial", "fly", "from"),
        ("london", "adverbial", "fly", "to"),
    }


def test_words_are_the_content_words():
    found = analysis("All the children could not give up two of Anna's red toys to him.").words
    assert [(word.lemma, word.kind) for word in found] == [
        ("all", "quantifier"),
        ("child", "common"),
        ("give_up", "common"),
        ("two", "number"),
        ("anna", "name"),
        ("red", "common"),
        ("toy", "common"),
        ("he", "pronoun"),
    ]
    assert (found[2].modal, found[2].negated) == ("could", True)


@pytest.mark.parametrize(
    "text",
    [
        "Dogs|chase|cats",
        "Lions|hunt|zebras",
        "Dogs|like|bones",
        "Sugar|causes|tooth decay",
        "Police|arrest|protesters",
        "Rain|floods|streets",
        "Farmers|water|plants",
        "Sharks|attack|swimmers",
        "Voters|back|reforms",
        "Acid|stains|marble",
        "Man|bites|dog",
        "The wolf|bites|the sheep",
        "The waiter|tips|the chef",
        "The judge|nurses|her son",
        "The nurse|judges|her son",
    ],
)
def test_a_verb_that_looks_like_a_noun_is_found(text):
    subject, verb, thing = (part.split()[-1] for part in text.split("|"))
    assert roles(text.replace("|", " ") + ".") == f"s:{subject} v:{verb} o:{thing}"


@pytest.mark.parametrize(
    "text", ["The police station.", "The city sports club.", "A black train on train tracks."]
)
def test_a_noun_phrase_is_given_no_verb(text):
    assert "v:" not in roles(text)
