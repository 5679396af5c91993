import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from experiments.splits import split_triples
from symss_opt import (
    RoleFeatures,
    SyMSSRegressor,
    WeightProfile,
    explain,
    read_pairs,
    similarity,
    word_similarity,
)
from symss_opt._names import MEASURES
from symss_opt.analysis import Split, evaluate_fit, plan_study
from symss_opt.cli import main
from symss_opt.data import experiment_two
from symss_opt.streaming import iter_scores, read_features, write_features

pytestmark = pytest.mark.usefixtures("spanish_words")

BITE, SWAP = "El perro mordió al hombre.", "El hombre mordió al perro."
STIMULI = experiment_two()
PAIRS = list(zip(STIMULI["spanish1"], STIMULI["spanish2"], strict=True))


def score(a, b):
    return similarity(a, b, language="es")


@pytest.mark.parametrize("measure", MEASURES)
def test_every_measure_carries_over(measure):
    def alike(a, b):
        return word_similarity(a, b, measure=measure, language="es")

    assert alike("coches", "automóvil") == 1
    assert alike("perro", "gato") == alike("gato", "perro") > alike("perro", "democracia")


@pytest.mark.parametrize(
    ("a", "b", "pos"),
    [("cancion", "Canciones", "n"), ("tuvieron", "tener", "v"), ("rojas", "rojo", "a")],
)
def test_inflections_and_missing_accents_are_one_word(a, b, pos):
    assert word_similarity(a, b, pos=pos, language="es") == 1


@pytest.mark.parametrize(("a", "b"), [("año", "ano"), ("campaña", "campana"), ("libro", "libra")])
def test_a_tilde_or_another_ending_makes_another_noun(a, b):
    assert word_similarity(a, b, language="es") < 0.5


def test_the_models_vectors_stand_in_for_unlisted_words():
    near, far = (word_similarity("tuitero", w, language="es") for w in ("bloguero", "zanahoria"))
    assert 1 > near > far + 0.2
    assert word_similarity("xqzzy", "perro", language="es") == 0


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (BITE, "El hombre fue mordido por el perro."),
        (BITE, "Al hombre lo mordió el perro."),
        ("No vino nadie.", "Nadie vino."),
        ("Compré un coche.", "Yo compré un coche."),
        ("Ella escribió la carta.", "Escribió la carta."),
        ("Quiero verlo.", "Lo quiero ver."),
        ("Cuesta 1.500 euros.", "Cuesta mil quinientos euros."),
        ("El médico llegó rápidamente.", "El medico llego rapidamente."),
        ("El año pasó.", "El an\u0303o paso\u0301."),
        ("Abre la puerta.", "Por favor, abre la puerta."),
        ("Vienes mañana, ¿no?", "¿Vienes mañana?"),
        ("Yo estaba cansado.", "Estaba cansado."),
        ("Comimos paella.", "Nosotros comimos paella."),
        ("Ha llamado el médico.", "El médico ha llamado."),
        ("El gol lo marcó García.", "García marcó el gol."),
        ("Fui al cine.", "He ido al cine."),
        ("Nunca como carne.", "No como carne nunca."),
        ("Subió el 5 por ciento.", "Subió el 5%."),
        ("Tiene ciento un euros.", "Tiene 101 euros."),
    ],
)
def test_one_meaning_in_two_wordings(a, b):
    assert score(a, b) > 0.97


@pytest.mark.parametrize(
    ("a", "b", "term"),
    [
        (BITE, SWAP, "role_swap"),
        ("No vino nadie.", "Vino alguien.", "negation"),
        ("Cuesta 1.500 euros.", "Cuesta 1,5 euros.", "quantity"),
        ("Compré un coche.", "Compraste un coche.", "alternative"),
        ("Compró un coche.", "Compraron un coche.", "alternative"),
        ("No, me gusta.", "No me gusta.", "negation"),
        ("Llamó Juan.", "Llamó a Juan.", "voice"),
        ("Mi hijo llegó.", "Mi hija llegó.", "antonym"),
        ("Juan es aburrido.", "Juan está aburrido.", "alternative"),
        ("El tren llegó.", "El tren llegará.", "tense"),
        ("Está debajo de la mesa.", "Está encima de la mesa.", "antonym"),
        ("¿Cuándo cerró?", "¿Por qué cerró?", "question_word"),
    ],
)
def test_a_change_of_meaning_is_named_and_found_in_the_text(a, b, term):
    found = explain(a, b, language="es")
    assert found.score < 0.97
    assert any(term in difference.terms for difference in found.differences)
    assert sum(t.contribution for t in found.terms) == pytest.approx(found.score)
    assert all(d.first == a[slice(*d.first_span)] for d in found.differences if d.first)


@pytest.mark.parametrize(
    ("a", "b", "sentences"),
    [
        ("Usted tiene razón.", "Tienes razón.", ["A says “Usted” where B says “(tú) Tienes”"]),
        ("Cierra la puerta.", "No cierres la puerta.", ["B denies “cierres”"]),
        ("Despedí al jefe.", "Pedí al jefe.", ["A says “Despedí” where B says “Pedí”"]),
    ],
)
def test_an_explanation_says_only_what_is_so(a, b, sentences):
    assert [found.sentence for found in explain(a, b, language="es").differences] == sentences


def test_the_prior_general_is_that_of_the_language():
    def fitted(prior, X, **features):
        model = SyMSSRegressor(prior=prior, n_generations=2, random_state=0, **features)
        return model.fit(X, STIMULI["rating"]).profile_.weights

    features = RoleFeatures(language="es")
    expected = fitted("general-es", PAIRS)
    assert fitted("general", PAIRS, features=features) == expected
    assert fitted("general", features.transform(PAIRS)) == expected


@pytest.mark.filterwarnings("error")
def test_a_plan_reads_its_stimuli_as_its_profile_does():
    plan = plan_study(PAIRS, profile="general-es", n_items=[12], n_raters=[5], n_trials=2)
    assert plan.weights.loc["verb", "varies_in"] > 0


def test_corpora_of_two_languages_are_not_fitted_together():
    result = CliRunner().invoke(main, ["tradeoff", "stsb", "stsb-es"])
    assert "stsb and stsb-es are in different languages" in result.output


def test_the_training_triples_are_in_order():
    triples = split_triples("model-written Spanish")[0]
    X = RoleFeatures(language="es").transform(triples.pairs)
    assert triples.in_order(WeightProfile.load("general-es").score(X)).mean() > 0.95


TEXTS = st.sampled_from([BITE, "¿Dámelo?", "No hay nada.", "Comí. Bebo agua. Se fue.", "¡", "al"])


@given(TEXTS, TEXTS)
def test_scores_are_symmetric_and_a_text_equals_itself(a, b):
    assert 0 <= score(a, b) == score(b, a) <= score(a, a) == 1


def test_a_profile_knows_its_language(tmp_path):
    model = SyMSSRegressor(features=RoleFeatures(language="es"), n_generations=2, random_state=0)
    model.fit(PAIRS, STIMULI["rating"]).profile_.save(tmp_path)
    assert json.loads((tmp_path / "profile.json").read_bytes())["format_version"] == 4
    X = RoleFeatures(language="es").transform([(BITE, SWAP)])
    assert similarity(BITE, SWAP, tmp_path) == pytest.approx(model.profile_.score(X)[0])
    with pytest.raises(ValueError, match="made with language='es'"):
        WeightProfile.load("general").score(X)
    with pytest.raises(ValueError, match="made with language='en'"):
        model.predict(RoleFeatures().transform([("It rains.", "It pours.")]))


@pytest.mark.filterwarnings("error")
def test_general_and_the_papers_weights_suit_either_language():
    assert similarity(BITE, SWAP, "general", language="es") == similarity(BITE, SWAP, "general-es")
    assert similarity(BITE, SWAP, "paper-similarity", language="es") < 1
    with pytest.warns(UserWarning, match="fitted on English"):
        similarity(BITE, SWAP, "paraphrase", language="es")
    with pytest.warns(UserWarning, match='language="es"'):
        similarity(BITE, SWAP)


def test_a_features_file_knows_its_language(tmp_path):
    STIMULI[["spanish1", "spanish2", "rating"]].to_csv(tmp_path / "pairs.csv", index=False)
    write_features(tmp_path / "pairs.csv", tmp_path / "x.parquet", RoleFeatures(language="es"))
    assert read_features(tmp_path / "x.parquet").X.attrs["symss"]["settings"]["language"] == "es"
    [stored], [read] = (
        iter_scores(tmp_path / "x.parquet"),
        iter_scores(tmp_path / "pairs.csv", language="es"),
    )
    expected = pytest.approx([score(*pair) for pair in PAIRS])
    assert stored["similarity"].tolist() == expected
    assert read["similarity"].tolist() == expected


def test_the_command_takes_the_language():
    result = CliRunner().invoke(main, ["explain", BITE, SWAP, "--language=es", "--json"])
    assert json.loads(result.stdout)["score"] == score(BITE, SWAP)


def test_a_fit_says_how_much_of_its_text_is_foreign():
    pairs, y = read_pairs("experiment2")
    pairs[:3] = PAIRS[:3]
    model = SyMSSRegressor(n_generations=2, random_state=0).fit(pairs, y)
    notes = evaluate_fit(model, Split("mixed", pairs, y), Split("test", pairs[3:], y[3:])).notes
    [note] = [note for note in notes if "not English" in note]
    assert note.startswith("At least 26% of the training texts")
    assert "look Spanish" in note
