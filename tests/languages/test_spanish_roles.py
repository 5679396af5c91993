import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments.role_accuracy import measure, spanish_sets
from symss_opt import extract_roles
from symss_opt.languages import load_language
from symss_opt.syntax import analyse, load_parser
from symss_opt.syntax.cleaning import clean


def analysed(text):
    return analyse(load_parser(language="es").parse([text])[0], "es")


def roles(text):
    phrases = extract_roles(text, language="es")
    return " ".join(f"{p.role[0].upper()}:{p.lemma}" for p in phrases if p.role != "other")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # The personal "a", and the "a" of a direction.
        ("El perro mordió al hombre.", "S:perro V:morder O:hombre"),
        ("Vimos a María en el parque.", "V:ver O:maría A:parque"),
        ("Juan fue a Madrid el lunes.", "S:juan V:ir A:madrid A:lunes"),
        ("Los niños juegan al fútbol.", "S:niño V:jugar A:fútbol"),
        # Subjects that are dropped, or come late.
        ("Compré un coche.", "V:comprar O:coche"),
        ("Escribió la carta.", "V:escribir O:carta"),
        ("Llegaron los invitados.", "V:llegar S:invitado"),
        ("Mordió el perro al hombre.", "V:morder S:perro O:hombre"),
        ("Ayer compró Juan un coche.", "A:ayer V:comprar S:juan O:coche"),
        ("No me dijo nada nadie.", "O:yo V:decir O:algo S:alguien"),
        ("Mañana cocina mi padre.", "A:mañana V:cocinar S:padre"),
        ("La chica que vi es alta.", "S:chica V:ser O:alto O:chica V:ver"),
        ("El paquete fue enviado por correo.", "O:paquete V:enviar A:correo"),
        # Clitics, alone and doubled.
        ("Dale las llaves a Ana.", "V:dar O:llave O:ana"),
        ("Vete a casa.", "V:ir A:casa"),
        ("El perro lo mordió.", "S:perro O:él V:morder"),
        ("Voy a comprarlo.", "V:comprar O:él"),
        ("Al hombre lo mordió el perro.", "O:hombre V:morder S:perro"),
        ("Los daños los cubre el seguro.", "O:daño V:cubrir S:seguro"),
        ("Le di el libro a María.", "V:dar O:libro O:maría"),
        ("A Juan le gustan los perros.", "O:juan V:gustar S:perro"),
        # Passives, and reflexives that are none.
        ("El hombre fue mordido por el perro.", "O:hombre V:morder S:perro"),
        ("La carta ha sido escrita por Ana.", "O:carta V:escribir S:ana"),
        ("La casa está rodeada por árboles.", "O:casa V:rodear S:árbol"),
        ("Se venden casas.", "V:vender O:casa"),
        ("El puente se construyó en 1990.", "O:puente V:construir A:1990"),
        ("Juan se lava las manos.", "S:juan V:lavar O:mano"),
        ("Me lavo las manos.", "V:lavar O:mano"),
        # The two copulas.
        ("Juan es médico.", "S:juan V:ser O:médico"),
        ("La puerta está cerrada.", "S:puerta V:estar O:cerrado"),
        ("El libro está cerca de la mesa.", "S:libro V:estar A:mesa"),
        ("La capital de Francia es París.", "O:capital V:ser S:parís"),
        # Verbs that the model takes for nouns, and nouns that could be verbs.
        ("Comí una manzana.", "V:comer O:manzana"),
        ("Bebo agua.", "V:beber O:agua"),
        ("A María la ama Juan.", "O:maría V:amar S:juan"),
        ("El niño nada en la piscina.", "S:niño V:nadar A:piscina"),
        ("Un hombre con una camisa roja.", "S:hombre"),
        ("Un hombre tocando la guitarra.", "S:hombre V:tocar O:guitarra"),
    ],
)
def test_roles(text, expected):
    assert roles(text) == expected


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("No vino nadie.", ["venir"]),
        ("Nadie vino.", ["venir"]),
        ("No bebo nunca nada.", ["beber"]),
        ("No compró ningún libro.", ["comprar"]),
        ("Ni Juan ni María vinieron.", ["venir"]),
        ("No quiero ver a nadie.", ["querer"]),
        ("Salió sin pagar.", ["pagar"]),
        ("Vino alguien.", []),
    ],
)
def test_several_negative_words_make_one_negation(text, denied):
    assert [word.lemma for word in analysed(text).words if word.negated] == denied


@pytest.mark.parametrize(
    ("form", "lemma"),
    [
        ("obtuvieron", "obtener"),
        ("persigue", "perseguir"),
        ("conduzco", "conducir"),
        ("duerme", "dormir"),
        ("busqué", "buscar"),
        ("construyó", "construir"),
        ("devuelto", "devolver"),
        ("saldrán", "salir"),
        ("comio", "comer"),
    ],
)
def test_a_form_is_read_back_to_its_verb(form, lemma):
    assert load_parser(language="es")._words.readings(form)[0].infinitive == lemma


WORDS = """el la a al del de por se lo le no ni nadie que y es fue ha hay va tiene puede cerca sin
embargo perro María mordió mordido comer dárselo 1.500 5% ¿ ? , ."""


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_a_tree_whose_tokens_spell_it(text):
    found, (written, readable) = analysed(text), clean(text, load_language("es").writing)
    assert len(written) == len(readable)
    assert [written[t.start : t.end] for t in found.tokens] == [t.text for t in found.tokens]
    assert "".join(t.text for t in found.tokens).replace(" ", "") == written.replace(" ", "")
    for i in range(len(found.tokens)):
        for _ in found.tokens:
            i = found.tokens[i].head
        assert found.tokens[i].dep == "ROOT"


def test_a_parser_of_another_language_is_refused():
    with pytest.raises(ValueError, match="parser for Spanish 'benepar'"):
        load_parser("benepar", "es")
    with pytest.raises(ValueError, match=r"Unknown language 'fr'.*en, es"):
        extract_roles("Le chien.", language="fr")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "language"), [("en_core_web_md", "es"), ("es_core_news_md", "en")]
)
def test_a_model_of_another_language_is_refused(model, language):
    with pytest.raises(ValueError, match=f"not an? {load_language(language).name} pipeline"):
        load_parser(f"spacy:{model}", language)


@pytest.mark.corpus
def test_gold_subjects_and_objects(data_dir):
    sentences = spanish_sets(data_dir)["ud-es-gsd, development half"]
    assert measure(sentences, language="es")["right"] > 86
