import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import RoleFeatures
from symss_opt._names import MEASURES, ROLES
from symss_opt.features import compare_texts
from symss_opt.features.settings import FeatureSettings


def compare(a, b, **settings):
    comparison = compare_texts(a, b, FeatureSettings.checked(settings))
    return {name: value for name, value in comparison.penalties.items() if value}, comparison


def partner(a, b, word):
    return next(match for match in compare(a, b)[1].matches if match.first == word)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The dog bit the man.", "The man was bitten by the dog."),
        ("The committee has approved the plan.", "The plan has been approved by the committee."),
        ("She gave the boy a book.", "She gave a book to the boy."),
        ("He left the city on Monday.", "On Monday, he left the city."),
        ("She quickly opened the door.", "She opened the door quickly."),
        ("They bought apples and pears.", "They bought pears and apples."),
        ("He sang and she danced.", "She danced and he sang."),
        ("He owns 12 horses.", "He owns twelve horses."),
        ("He owns twenty-five horses.", "He owns 25 horses."),
        ("It costs $1,500.", "It costs $1500."),
        ("It costs $2.5 million.", "It costs $2,500,000."),
        ("She doesn’t like tea.", "She does not like tea."),
        ("He can't swim.", "He cannot swim."),
        ("She won't come.", "She will not come."),
        ("She met Zoë.", "She met Zoe."),
        ("Nobody came.", "No one came."),
        ("Nothing was stolen.", "Not a thing was stolen."),
        ("The key is below the mat.", "The key is underneath the mat."),
        ("The cup is on top of the box.", "The cup is on the box."),
        ("We left prior to the vote.", "We left before the vote."),
        ("Bring both a pen and a map.", "Bring a pen and a map."),
        ("Send the file.", "Could you please send the file?"),
        ("merge dev into main", "please merge dev into main"),
        ("Turn on the fan.", "Turn the fan on."),
        ("I do not agree.", "I do <b>not</b> agree."),
        ("I do not agree.", r"I do \emph{not} agree."),
        ("I do not agree.", "I do **not** agree."),
        ("It is not good.", "It is nto good."),
        ("Please change my email.", "Please chnage my email."),
        ("It is -5 outside.", "It is –5 outside."),
        ("I owe -$50.", "I owe $-50."),
        ("It costs $3.10.", "It costs $3.1."),
        ("It is due on 2023-11-02.", "It is due on 2023/11/2."),
        ("Use v2.1 today.", "Use 2.1 today."),
        ("I live in London.", "I live in Lodnon."),
        ("We meet at 09:05.", "We meet at 9:05."),
        ("We meet at 3:00 pm.", "We meet at 3 pm."),
        ("The cat sat on the mat.", "The cat sat on teh mat."),
        ("Do not restart it.", "Do <B>not</b> restart it.<!-- x -->"),
        ("The server is down.", "1. The server is down."),
        ("The tenant shall pay.", "The tenant must pay."),
        ("Stop if p<0.05.", "Stop if p < 0.05."),
        ("Stop if n >= 3.", "Stop if n ≥ 3."),
        ("What is 2⁸?", "What is 2 to the power of 8?"),
    ],
)
def test_another_form_of_one_statement_costs_nothing(a, b):
    penalties, comparison = compare(a, b)
    assert penalties == {}
    assert comparison.row[:5] == comparison.row[5:10]


@pytest.mark.parametrize(
    ("term", "a", "b", "evidence"),
    [
        ("role_swap", "The dog bit the man.", "The man bit the dog.", "dog ↔ man"),
        ("role_swap", "The dog bit the man.", "The dog was bitten by the man.", "dog ↔ man"),
        ("role_swap", "She gave the boy a dog.", "She gave the dog a boy.", "boy ↔ dog"),
        ("modifier_swap", "I flew from Oslo to Rome.", "I flew from Rome to Oslo.", "Oslo ↔ Rome"),
        ("modifier_swap", "A red car hit a blue van.", "A blue car hit a red van.", "blue ↔ red"),
        ("transposition", "A red car hit a blue van.", "A blue car hit a red van.", None),
        ("attachment", "The old man fed a dog.", "The man fed an old dog.", "old"),
        ("word_order", "The old man fed a dog.", "The man fed an old dog.", "old"),
        ("role_change", "The old man fed a dog.", "The man fed an old dog.", "old"),
        ("nominalisation", "They destroyed the city.", "They regretted the destruction.", None),
        ("preposition", "The cat sat on the box.", "The cat sat in the box.", "in / on"),
        ("negation", "He signed the deal.", "He never signed the deal.", "not sign"),
        ("negation", "He signed the deal.", "He didn’t sign the deal.", "not sign"),
        ("negation", "Someone signed the deal.", "No one signed the deal.", "not sign"),
        ("negation", "He said that she did not go.", "He did not say that she went.", "not say"),
        ("antonym", "Prices rose.", "Prices fell.", "fell / rose"),
        ("antonym", "The soup is hot.", "The soup is cold.", "cold / hot"),
        ("antonym", "He left before the war.", "He left after the war.", "after / before"),
        ("antonym", "She turned the light on.", "She turned the light off.", None),
        ("antonym", "The door is open.", "The door is closed.", "closed / open"),
        ("antonym", "More than ten people came.", "Fewer than ten people came.", "Fewer / More"),
        ("modifier_swap", "He ran because she left.", "She left because he ran.", "left ↔ ran"),
        ("added_phrase", "He sang.", "He sang while the baby slept.", "while the baby slept"),
        ("modality", "You must pay.", "You may pay.", "may / must"),
        ("quantity", "He owns 12 horses.", "He owns twenty horses.", "12 / twenty"),
        ("quantity", "All the birds sang.", "Some birds sang.", "All / Some"),
        ("substitution", "She plays the violin.", "She plays chess.", "chess / violin"),
        ("clause_core", "She plays the violin.", "She plays chess.", None),
        ("length", "She sang.", "She sang a long and very sad song.", None),
        ("function_words", "He left because it rained.", "He left although it rained.", None),
        ("role_swap", "Replace butter with oil.", "Replace oil with butter.", "butter ↔ oil"),
        ("modifier_swap", "merge dev into main", "merge main into dev", "dev ↔ main"),
        ("modifier_swap", "I fed two dogs and a cat.", "I fed a dog and two cats.", None),
        ("negation", "He paid the fine.", "He failed to pay the fine.", "not pay"),
        ("antonym", "Turn on the fan.", "Turn the fan off.", "off / on"),
        ("antonym", "Zoom in on the map.", "Zoom out on the map.", "in / out"),
        ("antonym", "It is in front of me.", "It is behind me.", "behind / in front of"),
        ("antonym", "The birds fly north.", "The birds fly south.", "north / south"),
        ("preposition", "books by Woolf", "books about Woolf", "about / by"),
        ("quantity", "Call agent 007.", "Call agent 7.", "007 / 7"),
        ("quantity", "Install Python 3.10.", "Install Python 3.1.", "3.10 / 3.1"),
        ("quantity", "Get build 1.2.3.", "Get build 12.3.", None),
        ("quantity", "The tolerance is 1e-4.", "The tolerance is 1e4.", None),
        ("quantity", "It is 2⁸.", "It is 28.", None),
        ("tense", "She lives here.", "She lived here.", "past / present"),
        ("tense", "She works here.", "She used to work here.", "past / present"),
        ("sentence_type", "The shop is open.", "Is the shop open", None),
        ("question_word", "When did it end?", "Why did it end?", "When / Why"),
        ("and_or", "Bring a pen and a map.", "Bring a map or a pen.", "and / or"),
        ("reflexive", "She blamed herself.", "She blamed her.", "her / herself"),
        ("symbol", "Stop if p < 0.05.", "Stop if p > 0.05.", "< / >"),
        ("symbol", "Stop if p < 0.05.", "Stop if p is greater than 0.05.", "< / greater than"),
        ("symbol", "I write C++.", "I write C#.", "C# / C++"),
        ("symbol", "She got a B+.", "She got a B.", None),
        ("role_swap", "A cook sent a boy to a nun.", "A nun sent a cook to a boy.", None),
        ("modifier_swap", "He requested the object.", "He objected to the request.", None),
        ("role_swap", "Cats are animals.", "Animals are cats.", None),
        ("quantity", "It costs up to $50.", "It costs over $50.", "up to $50 / over $50"),
        ("quantity", "It takes 5 days.", "It takes under 5 days.", "5 / under 5"),
        ("alternative", "Wait for 5 minutes.", "Wait for 5 seconds.", "minutes / seconds"),
        ("modal_conflict", "You must not pay.", "You don't have to pay.", "must / need"),
        ("degree", "It is good.", "It is better.", "better / good"),
        ("symbol", "It is $2^{n+1}$.", "It is $2^{n}+1$.", None),
        ("symbol", r"So $x \lt 5$.", r"So $x \gt 5$.", "< / >"),
        ("symbol", "Run if x && y.", "Run if x || y.", None),
        ("voice", "The lion killed for food.", "The lion was killed for food.", "lion (kill)"),
        ("modal_conflict", "You must pay.", "You may pay.", "may / must"),
        ("alternative", "The van is red.", "The van is blue.", "blue / red"),
        ("alternative", "Austria won.", "Australia won.", "Australia / Austria"),
    ],
)  # fmt: skip
def test_each_difference_sets_off_its_term(term, a, b, evidence):
    penalties, comparison = compare(a, b)
    assert penalties[term] > 0
    assert evidence is None or evidence in comparison.evidence[term]


@pytest.mark.parametrize(
    ("term", "a", "b"),
    [
        ("role_swap", "The dog bit the man.", "The man bit the cat."),
        ("role_swap", "Ann met Bob.", "Bob met Ann."),
        ("role_swap", "Paris is the capital.", "The capital is Paris."),
        ("role_swap", "Ann is taller than Bob.", "Bob is shorter than Ann."),
        ("role_swap", "A lamp stands next to a bed.", "A bed stands next to a lamp."),
        ("role_swap", "Ann bought a car. Bob sold a van.", "Ann bought a van. Bob sold a car."),
        ("modifier_swap", "A table of wood broke.", "A wood table broke."),
        ("modifier_swap", "A red car and a blue van left.", "A blue van and a red car left."),
        ("antonym", "She displayed it.", "She played it."),
        ("antonym", "They discovered it.", "They covered it."),
        ("antonym", "The lamp is above the desk.", "The desk is below the lamp."),
        ("antonym", "He is not a young man.", "He is an old man."),
        ("negation", "He is not a young man.", "He is an old man."),
        ("negation", "He did not pay.", "He failed to pay."),
        ("negation", "The car has no brakes.", "The car lacks brakes."),
        ("quantity", "The dog drank water.", "The dog drank some water."),
        ("quantity", "It is due on 25/12/2023.", "It is due on December 25, 2023."),
        ("quantity", "The root is -4.", "The root is minus four."),
        ("symbol", "Stop if x < y.", "Stop if y > x."),
        ("tense", "The refund has been sent.", "The refund was sent."),
        ("tense", "They put it there.", "They place it there."),
        ("question_word", "When does it open?", "What time does it open?"),
        ("sentence_type", "Is it open?", "I wonder whether it is open."),
        ("modifier_swap", "It is due on March 3rd, 2024.", "It is due on 3 March 2024."),
        ("quantity", "More than 5 came.", "Over 5 came."),
        ("sentence_type", "How do I reset it?", "I want to reset it."),
        ("voice", "This knife is easy to sharpen.", "Sharpening this knife is easy."),
        ("voice", "The door opened.", "The door was opened."),
        ("voice", "The dog bit the man.", "The man bit the dog."),
        ("reflexive", "He built it.", "He built it himself."),
        ("modal_conflict", "It opens on Monday.", "It will open on Monday."),
    ],
)
def test_a_term_does_not_fire_without_cause(term, a, b):
    assert term not in compare(a, b)[0]


def test_a_negated_antonym_agrees():
    penalties, _ = compare("She is not happy.", "She is unhappy.")
    assert not penalties.keys() & {"negation", "antonym"}


def test_a_compound_has_the_structure_and_length_of_one_word():
    penalties, _ = compare("The U.S. voted.", "The United States voted.")
    assert not penalties.keys() & {"attachment", "word_order", "length"}


def test_modals_of_one_force_agree():
    assert "modality" not in compare("It may rain.", "It might rain.")[0]


def test_a_negation_counts_only_as_far_as_the_texts_agree():
    close, _ = compare("The cook baked bread.", "The cook did not bake bread.")
    far, _ = compare("The cook baked bread.", "Senators did not discuss tariffs.")
    assert far.get("negation", 0) < close["negation"] / 10


@pytest.mark.parametrize(
    ("a", "b", "word", "other"),
    [
        ("He bought a car.", "He purchased a car.", "bought", "purchased"),
        ("They destroyed it.", "The destruction began.", "destroyed", "destruction"),
        ("The airplane landed.", "The air plane landed.", "airplane", "plane"),
        ("The CEO resigned.", "The chief executive officer resigned.", "CEO", "officer"),
        ("America voted.", "The United States voted.", "America", "States"),
        ("Zelensky spoke.", "Zelenskyy spoke.", "Zelensky", "Zelenskyy"),
        ("A coworker left.", "A colleague left.", "coworker", "colleague"),
        ("I like the colour.", "I like the color.", "colour", "color"),
    ],
)
def test_related_words_are_matched(a, b, word, other):
    match = partner(a, b, word)
    assert match.second == other
    assert match.similarity >= 0.6


@pytest.mark.parametrize(
    "words",
    [
        "house mouse",
        "Austria Australia",
        "policy police",
        "A380 A350",
        "Niger Nigeria",
        "form from",
    ],
)
def test_words_that_only_look_alike_are_not_matched(words):
    a, b = words.split()
    assert partner(f"He saw the {a}.", f"He saw the {b}.", a).similarity < 0.5


@pytest.mark.parametrize("words", ["maltase maltose", "ATGCA ATCGA", "Marie Maire", "sync async"])
def test_a_rare_word_or_a_name_is_no_slip(words):
    a, b = words.split()
    assert partner(f"We saw {a} there.", f"We saw {b} there.", a).similarity < 0.8


def test_an_ambiguous_date_is_left_as_it_is():
    assert compare("It is due on 02/11/2023.", "It is due on November 2, 2023.")[0]


def test_rare_words_weigh_more():
    text = "The man saw an aardvark."
    assert partner(text, text, "aardvark").mass > partner(text, text, "man").mass


WORDS = (
    "the a dog man cat bit saw was by not never 12 twelve big small and to from Paris , . 🙂 can "
    "or ? ; < - C++ please minus teh in front of next on off turn 2023-11-02 <b> </b> when itself"
)
texts = st.lists(st.sampled_from(WORDS.split()), max_size=20).map(" ".join) | st.text(max_size=20)


@pytest.mark.filterwarnings("ignore:.*English")
@given(texts, texts)
def test_rows_are_symmetric_finite_and_explained_by_their_matches(a, b):
    _, comparison = compare(a, b)
    assert comparison.row == compare(b, a)[1].row
    assert np.isfinite(comparison.row).all()
    assert min(comparison.row) >= 0
    for column, role in enumerate(ROLES):
        matches = [match for match in comparison.matches if match.role == role]
        assert sum(m.mass * m.similarity for m in matches) == pytest.approx(comparison.row[column])
        assert sum(m.mass for m in matches) == pytest.approx(comparison.row[column + 5])


@pytest.mark.filterwarnings("ignore:.*English")
@given(texts)
def test_a_text_does_not_differ_from_itself(text):
    penalties, comparison = compare(text, text)
    assert penalties == {}
    assert comparison.row[:5] == comparison.row[5:10]
    assert sum(comparison.row[5:10]) > 0


@pytest.mark.parametrize("measure", MEASURES)
def test_a_row_does_not_depend_on_its_batch(measure):
    pairs = [("A dog chased a cat.", "A wolf hunted a deer."), ("A dog slept.", "The dog ran.")]
    features = RoleFeatures(measure=measure, cache=False)
    assert features.transform(pairs).iloc[:1].equals(features.transform(pairs[:1]))


def test_the_word_measure_decides_for_words_in_no_relation():
    def row(value):
        return compare("I saw a pear.", "I saw a ship.", measure=lambda *_: value)[1].row

    assert row(0.9)[ROLES.index("object")] > row(0.1)[ROLES.index("object")]
