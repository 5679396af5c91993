import pytest

from symss_opt.languages.detection import foreign_texts, warn_of_other_language


@pytest.mark.parametrize(
    "text",
    [
        "El perro mordió al hombre.",
        "Aquella gema sorprendió al hombre",
        "Le chien a mordu le facteur.",
        "Der Hund hat den Mann gebissen.",
        "Il gatto dorme sul divano.",
        "O menino comeu uma maçã.",
        "De hond slaapt op het bed.",
        "Собака укусила человека.",
        "狗咬了那个人。",
    ],
)
def test_other_languages_get_a_warning(text):
    with pytest.warns(UserWarning, match="not English"):
        warn_of_other_language([text, text], "en")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "Black dog running",
        "Storm hits coast, dozens flee",
        "El Niño floods Los Angeles, Rio de Janeiro",
        "EU, UN plan aid",
        "MAN BITES DOG",
        "Ha, ha, ha!",
        "She ordered crème brûlée at the café.",
        "Smith et al. report gains",
        "👍 123",
        "",
    ],
)
def test_short_english_gets_none(text):
    assert warn_of_other_language([text], "en") is None


@pytest.mark.filterwarnings("error")
def test_a_few_foreign_texts_get_none():
    assert warn_of_other_language(["The dog barks."] * 9 + ["Собака лает."], "en") is None


@pytest.mark.parametrize(
    ("text", "taken_for", "looks"),
    [
        ("El perro mordió al hombre.", "en", "es"),
        ("¿Dónde está la estación?", "en", "es"),
        ("La niña come con su abuela.", "en", "es"),
        ("Quiero cancelar mi pedido", "en", "es"),
        ("EL PERRO MORDIÓ AL HOMBRE", "en", "es"),
        ("I want to cancel my order", "es", "en"),
        ("The dog bit the man.", "es", "en"),
        ("Le chat est sur la table.", "en", ""),
        ("Le chat est dans une boîte.", "es", ""),
        ("O menino comeu uma maçã.", "en", ""),
    ],
)
def test_the_option_is_named_only_for_a_language_that_we_have(text, taken_for, looks):
    remedy = f'language="{looks}", or --language {looks}' if looks else "English and Spanish"
    with pytest.warns(UserWarning, match=remedy):
        warn_of_other_language([text], taken_for)


@pytest.mark.parametrize(
    "text", ["He visto dos o tres.", "¿Has ido al sur?", "Vio The Wall en el cine.", "Añadió más."]
)
def test_spanish_is_not_foreign_to_itself(text):
    assert foreign_texts([text], "es").share == 0
