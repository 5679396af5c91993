"""The pairs in this folder are model-written and model-labelled, and guided the rules."""

import csv
import json
import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symss_opt import explain, verdicts
from symss_opt.features import chunks
from symss_opt.verdict.sketches import may_be_same, sketch_of

SMALL_WORDS = {"that", "which", "have", "been", "being", "please", "even", "single", "number"}


def read(name):
    path = Path(__file__).with_name(name)
    table = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, na_filter=False)
    return table.assign(**verdicts(table[["first", "second"]]))


@pytest.fixture(scope="module")
def cases():
    return pd.concat([read("decisions.tsv"), read("pairs.tsv")], ignore_index=True)


def relation(a, b, **how):
    return verdicts([(a, b)], **how)["relation"][0]


def listed(table):
    return table[["first", "second", "relation"]].to_numpy().tolist()


def test_no_different_pair_is_called_the_same(cases):
    assert listed(cases.query("same == 0 and relation == 'same'")) == []


def test_each_harmless_change_is_known():
    assert listed(read("pairs.tsv").query("same == 1 and relation != 'same'")) == []


@pytest.mark.parametrize("new", ["tulip", ""], ids=["replaced", "left out"])
def test_no_harmless_change_covers_for_a_change_of_content(cases, new):
    changed = [
        (a, b[: word.start()] + new + b[word.end() :])
        for a, b in cases.query("relation == 'same'")[["first", "second"]].to_numpy()
        for word in list(re.finditer(r"(?<![</])\b[a-z]{4,}", b))[:6]
        if new or word[0] not in SMALL_WORDS
    ]
    found = verdicts(changed)["relation"]
    assert [pair for pair, each in zip(changed, found, strict=True) if each == "same"] == []


def test_half_of_the_same_decisions_are_found():
    assert (read("decisions.tsv").query("same == 1")["relation"] == "same").mean() >= 0.5


def test_there_is_a_reason_unless_they_are_the_same(cases):
    assert ((cases["reason"] == "") == (cases["relation"] == "same")).all()


def test_the_order_of_the_texts_does_not_matter(cases):
    assert (
        listed(cases[verdicts(cases[["second", "first"]])["relation"] != cases["relation"]]) == []
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("You are a helpful assistant. Answer in 50 words. Question: ", ""),
        ("", " This message is confidential. We do not open on Sundays."),
        ('Steps: 1) read the 15" label. 2) be nice :) to all.\n', "\nSent from my phone :("),
        ("<p>Read this.</p><p>", "</p><p>That is all.</p>"),
        ("Dear team,\n" + "We value all that you do. " * 200 + "\n", "\n\nSent by Ann, room 4"),
    ],
    ids=["preamble", "footer", "stray marks", "paragraphs", "long"],
)
def test_a_shared_preamble_or_footer_changes_no_verdict(cases, before, after):
    longer = verdicts(before + cases[["first", "second"]] + after)
    assert listed(cases[longer["relation"] != cases["relation"]]) == []


@pytest.mark.parametrize(
    ("a", "b", "expected", "reason"),
    [
        ("Cancel order 123.", "Cancel order 456.", "different", "A says “123” where B says “456”"),
        ("Sign the deal.", "Do not sign the deal.", "different", "B denies “sign”"),
        (
            "Prices rose.",
            "Prices fell.",
            "different",
            "A says “rose” where B says “fell”, its opposite",
        ),
        (
            "The dog bit the man.",
            "The man bit the dog.",
            "different",
            "“dog” and “man” have traded places",
        ),
        ('{"admin": true}', '{"admin": false}', "different", "A says “true” where B says “false”"),
        ("The river flooded.", "The river almost flooded.", "unsure", "Only B says “almost”"),
        ("Buy a coat.", "Buy a warm coat.", "unsure", "Only B says “warm”"),
        ("Go if it rains.", "Go unless it rains.", "unsure", "A says “if” where B says “unless”"),
        ("Wash it. Dry it.", "Dry it. Wash it.", "unsure", "The sentences come in another order"),
        ("Ann sold it to Bob.", "Bob bought it from Ann.", "unsure", None),
        ("It is not cheap.", "It is expensive.", "unsure", None),
        (
            "if x:\n  a()\n  b()",
            "if x:\n  a()\nb()",
            "unsure",
            "The lines are indented differently",
        ),
        ("", "Anything.", "unsure", "Only B says “Anything.”"),
    ],
)
def test_a_known_conflict_is_different_and_the_rest_unsure(a, b, expected, reason):
    found = explain(a, b)
    assert verdicts([(a, b)]).to_numpy().tolist() == [[expected, found.reason]]
    assert found.relation == expected
    assert reason in (None, found.reason)


def test_an_explanation_places_the_deciding_difference_in_the_texts_as_given():
    a, b = (f"<p>Hello.</p> We met.  It costs <b>{price}</b>. Bye." for price in ("$5", "$6"))
    found = explain(a, b)
    assert (a[slice(*found.deciding.first_span)], found.deciding.second) == ("$5", "$6")
    assert json.loads(json.dumps(found.to_dict()))["relation"] == "different"
    assert "Verdict: different" in str(found)
    assert "Verdict: different" in found._repr_html_()


def test_the_profile_has_no_say():
    pair = "He bought a car.", "He purchased a car."
    assert {explain(*pair, name).relation for name in ("general", "paper-similarity")} == {"same"}


def test_a_conflict_of_values_needs_no_parse(monkeypatch):
    monkeypatch.setattr(chunks, "load_parser", None)
    assert relation("Cancel order 123.", "Please cancel order 456.", cache=False) == "different"


def test_a_table_keeps_its_index_and_bad_input_is_named():
    table = pd.DataFrame({"a": ["Go."], "b": ["Go!"]}, index=["x"])
    assert verdicts(table)["relation"].to_dict() == {"x": "same"}
    assert verdicts([]).columns.tolist() == ["relation", "reason"]
    with pytest.raises(ValueError, match="Row 0 has None"):
        verdicts([("Go.", None)])
    with pytest.raises(ValueError, match="language"):
        verdicts(table, language="fr")


@pytest.mark.usefixtures("spanish_words")
@pytest.mark.parametrize(
    ("a", "b", "is_same"),
    [
        ("Por favor, cancela el pedido 123.", "Cancela el pedido 123", True),
        ("El perro mordió al hombre.", "El hombre fue mordido por el perro.", True),
        ("Yo no tengo coche.", "No tengo coche.", True),
        ("El médico llegó después.", "El medico llego despues.", True),
        ("Cierra a las 17:00.", "Cierra a las cinco de la tarde.", True),
        ("El perro mordió al hombre.", "El hombre mordió al perro.", False),
        ("Llamó mi hermano.", "Llamó mi hermana.", False),
        ("Nos preocupa el capital.", "Nos preocupa la capital.", False),
        ("Comí en casa.", "Comiste en casa.", False),
        ("Tomo el tren.", "Tomó el tren.", False),
        ("Es la secretaria.", "Es la secretaría.", False),
        ("Compré pan y pagué.", "Compre pan y pague.", False),
        ("Llega el lunes.", "Llega los lunes.", False),
        ("¿Dónde está mi pedido?", "donde esta mi pedido", True),
        ("Quedamos a las seis y diez.", "Quedamos a las seis menos diez.", False),
        ("Es aburrido.", "Está aburrido.", False),
        ("Cuando viene, cenamos.", "Cuando venga, cenamos.", False),
    ],
)
def test_spanish(a, b, is_same):
    assert (relation(a, b, language="es") == "same") == is_same


#: No two of a kind mean the same.
SLOTS = {
    "noun": "kettle invoice harbour violin doctor tulip mailbox",
    "verb": "repaired painted ordered weighed hid",
    "adjective": "blue wooden ancient noisy",
    "name": "Lisbon Nerys Halvex Oslo",
    "value": "12 13 1.5 5mg 5g 7am 7pm Monday Friday BH-6 BH-7 -r -R /srv/a /srv/b 2023-11-02 $9",
    "symbol": "👍 👎 ★ ✅ + = < % & @ ~ ^",
}
FRAMES = [
    "{name} {verb} the {adjective} {noun} for {value} {symbol}",
    "Please check whether the {noun} from {name} was {verb} at {value}, as it is {adjective}.",
    "The {adjective} {noun} {symbol} that we {verb} is listed under {value}; ask {name}.",
    "<li>{value} {symbol} <b>{noun}</b> ({adjective})</li>",
]


@st.composite
def texts_with_one_change(draw):
    """Sentences of any number, with or without breaks, in which one slot is filled anew."""
    frames = draw(st.lists(st.sampled_from(FRAMES), min_size=1, max_size=25))
    choices = {slot: st.sampled_from(words.split()) for slot, words in SLOTS.items()}
    fills = [draw(st.fixed_dictionaries(choices)) for _ in frames]
    at = draw(st.integers(0, len(frames) - 1))
    slot = draw(st.sampled_from([slot for slot in SLOTS if f"{{{slot}}}" in frames[at]]))
    changed = fills[at] | {slot: draw(choices[slot].filter(lambda word: word != fills[at][slot]))}
    joint = draw(st.sampled_from([" ", "\n", ", and "]))
    return tuple(
        joint.join(frame.format(**fill) for frame, fill in zip(frames, each, strict=True))
        for each in (fills, [*fills[:at], changed, *fills[at + 1 :]])
    )


@given(texts_with_one_change())
def test_changing_one_word_value_or_symbol_never_gives_the_same(pair):
    assert relation(*pair, cache=False) != "same"
    # A harmless change elsewhere keeps the texts from being cut down to the one sentence.
    assert (
        relation(f"Please note, {pair[0]} is so", f"Note, {pair[1]} is so!", cache=False) != "same"
    )


WORDS = """the a dog man cat bit is was by of 's not and or in on Monday 5 mg near above below that
which there located please Thanks , . ? ! - " ( ) < + 🙂 <b> </b> \n River Ann"""
texts = st.lists(st.sampled_from(WORDS.split(" ")), max_size=12)


@pytest.mark.filterwarnings("ignore:.*English")
@given(texts.flatmap(lambda a: st.tuples(st.just(a), st.permutations(a) | texts)))
def test_any_two_texts_get_one_verdict_with_its_place(words):
    a, b = map(" ".join, words)
    found = explain(a, b)
    assert [found.relation] * 2 == verdicts([(a, b), (b, a)], cache=False)["relation"].tolist()
    assert found.relation != "same" or may_be_same(sketch_of(a, "en"), sketch_of(b, "en"), "en")
    assert found.relation == "same" or found.deciding.first or found.deciding.second
