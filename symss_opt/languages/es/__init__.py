"""Spanish."""

from symss_opt.languages.es.grammar import GRAMMAR, UNIVERSAL
from symss_opt.languages.es.harmless import HARMLESS
from symss_opt.languages.es.lemmatiser import SpanishLemmatiser
from symss_opt.languages.es.meaning import MEANING
from symss_opt.languages.es.notation import NOTATION
from symss_opt.languages.es.numerals import NUMERALS
from symss_opt.languages.es.parser import SpanishParser
from symss_opt.languages.es.writing import WRITING
from symss_opt.languages.language import Language, LemmaList, Vocabulary

_OMW = "https://raw.githubusercontent.com/omwn/omw-data"
_LISTS = (
    LemmaList(
        "omw/wn-data-spa.tab",
        f"{_OMW}/291d2c211b767ff10c17a7eea22d521577001ff6/wns/mcr/wn-data-spa.tab",
        "0ce521309a14ae84221c823188ff3f821a54ea3f4efd82e63bb373622670f9ec",
    ),
    LemmaList(
        "omw/wn-wikt-spa.tab",
        f"{_OMW}/f75be19ec590da12a7a5665e361690b5badb7a25/wns/wikt/wn-wikt-spa.tab",
        "d8c26d7c7f2e1666af5db8b04d7400e53d04b3fae42462d325b6c128a51ec8c4",
    ),
)

LANGUAGE = Language(
    code="es",
    name="Spanish",
    profile="general-es",
    best_profile="general-es",
    parsers={"spacy": SpanishParser},
    writing=WRITING,
    grammar=GRAMMAR,
    universal=UNIVERSAL,
    numerals=NUMERALS,
    notation=NOTATION,
    vocabulary=Vocabulary(
        lemmatiser=SpanishLemmatiser,
        distinct_letters="ñ",
        reflexive_ending="se",
        lists=_LISTS,
        model=SpanishParser.default_model,
    ),
    meaning=MEANING,
    harmless=HARMLESS,
    unrelated=(
        "El río se heló pronto aquel invierno.",
        "¿Cómo cambio mi contraseña?",
        "Las acciones del banco cayeron un tercio.",
        "Ella toca el violín en una orquesta.",
        "Añade la harina y remueve bien.",
        "¿Qué planeta tiene más lunas?",
        "Expulsaron al portero tras una hora.",
        "Tome un comprimido con cada comida.",
        "El parlamento votará la ley mañana.",
        "Nuestra habitación no tenía ventana.",
        "Los elefantes viven en manadas.",
        "Escribe una función que ordene una lista.",
    ),
)
