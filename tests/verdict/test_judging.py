import numpy as np
import pytest

from symss_opt import TextIndex, explain, verdicts


class Agreeable:
    """A judge for which everything follows from everything."""

    def __init__(self):
        self.asked = []
        self.id2label = {0: "entailment", 1: "contradiction", 2: "neutral"}

    def predict(self, pairs):
        self.asked += list(map(tuple, pairs))
        return np.tile([9.0, 0.0, 0.0], (len(pairs), 1))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Cancel order 123.", "Cancel order 456."),
        ("Cancel my order.", "Drop order 456."),
        ("Meet at quarter to six.", "Let us meet at quarter past six."),
        ("The big dog bit the man.", "The man bit the large hound and the dog."),
        ("Wash it. Then dry the floor.", "Then dry the ground. Wash it."),
        ("Inflation fell by 3%.", "Inflation fell to 3%."),
        ("Sail if the wind drops.", "Sail unless the wind drops."),
        ("Tell me about yourself.", "Tell me about myself."),
        ("I didn't promise to come.", "I promised not to come."),
        ('Translate "big" for me.', 'Put "large" into English.'),
        ("The food was great 👍", "The meal was great"),
        ("if x:\n  a()\n  b()", "if x:\n  a()\nb()"),
    ],
)
def test_no_judge_is_believed_where_judges_are_blind(a, b):
    assert "same" not in verdicts([(a, b), (b, a)], Agreeable())["relation"].tolist()


def test_the_judge_is_asked_only_about_the_claims_of_unsure_pairs():
    judge, footer = Agreeable(), " We are closed on holidays."
    pairs = [
        ("The sink leaks." + footer, "Water drips from the sink." + footer),
        ("Go home.", "Please go home."),
        ("Sign it.", "Do not sign it."),
    ]
    assert verdicts(pairs, judge)["relation"].tolist() == ["same", "same", "different"]
    claim = "The sink leaks.", "Water drips from the sink."
    assert sorted(judge.asked) == [claim, claim[::-1]]


def test_the_reason_tells_whether_a_same_rests_on_the_judge():
    found = verdicts([("Mute the call.", "End the call."), ("It rains.", "it rains")], Agreeable())
    assert found["relation"].tolist() == ["same", "same"]
    assert "the judge finds" in found["reason"][0] and found["reason"][1] == ""


def test_a_judge_with_one_output_is_refused():
    class Rater:
        def predict(self, pairs):
            return np.full(len(pairs), 0.5)

    with pytest.raises(ValueError, match="entailment model"):
        verdicts([("It rains.", "It pours.")], Rater())


SETTLED = [
    ("We have run out of milk.", "There is no milk left.", "same"),
    ("Ann sold the piano to Hugo.", "Hugo bought the piano from Ann.", "same"),
    ("A man in a red coat is walking.", "A man is walking.", "first_says_more"),
    ("It rained.", "It rained. The roof leaked.", "second_says_more"),
    ("The bakery sells bread.", "The referee stopped the match.", "different"),
]


@pytest.mark.extras
def test_the_real_judge_settles_them_alike_in_every_interface():
    pairs, expected = [row[:2] for row in SETTLED], [row[2] for row in SETTLED]
    assert set(verdicts(pairs)["relation"]) == {"unsure"}
    assert verdicts(pairs, "nli")["relation"].tolist() == expected
    assert [explain(a, b, "judged").relation for a, b in pairs] == expected
    assert verdicts([pairs[2][::-1]], "nli")["relation"][0] == "second_says_more"


@pytest.mark.extras
def test_a_judged_index_joins_rewordings_and_keeps_what_says_more():
    texts = [*SETTLED[1][:2], *SETTLED[2][:2]]
    assert TextIndex(texts).groups().tolist() == [0, 1, 2, 3]
    assert TextIndex(texts, "judged").groups().tolist() == [0, 0, 1, 2]
