"""The Spanish words by which two texts are seen to agree or to differ."""

from symss_opt.languages import phrases, words
from symss_opt.languages.es.grammar import GRAMMAR
from symss_opt.languages.meaning import Meaning

_ARTICLES = words("el la los las lo un una uno")
_DENYING = words("negar rehusar incapaz")
#: By tag, the one word that stands for others. A "+" shows what the parser has joined.
_STANDS_FOR = {
    "IN": {
        "bajo": "debajo+de, por+debajo+de",
        "en": "dentro+de",
        "sobre": "encima+de, por+encima+de",
        "cerca de": "junto+a, al+lado+de",
        "después de": "tras, luego+de",
    },
    "NN": {"%": "por ciento, %"},
    "CC": {"y": "e, &, así como", "o": "u"},
    "WRB": {
        "cuándo": "a qué hora, en qué momento",
        "dónde": "en qué lugar, en qué sitio",
        "cómo": "de qué manera, de qué forma, de qué modo",
    },
}

MEANING = Meaning(
    articles=_ARTICLES,
    uncounted=_ARTICLES | words("a por para ser estar él yo tú") | GRAMMAR.negators,
    function_words=words(
        """el la los las lo un una unos unas al del este esta estos estas ese esa esos esas yo me mi
        mis tú te tu tus él ella le les se su sus nos os ellos ellas que quien cual cuando donde
        como qué quién cuál cuándo dónde cómo y e o u ni pero si porque aunque mientras a ante con
        contra de desde en entre hacia hasta para por según sin sobre tras es son era fue ha han has
        he hay no nunca nadie nada alguien algo uno dos da dan van ve"""
    ),
    same_words={"gente": "persona"},
    rewordings=phrases(_STANDS_FOR),
    and_or=words("y o"),
    fillers=(("¿",), ("¡",), ("por", "favor"), ("porfa",), ("porfavor",)),
    arithmetic={
        ("más",): "+",
        ("menos",): "-",
        ("por",): "*",
        ("multiplicado", "por"): "*",
        ("dividido", "por"): "/",
        ("dividido", "entre"): "/",
        ("elevado", "a"): "^",
    },
    letter_words=words("a e o u y"),
    comparisons={
        **dict.fromkeys(("mayor que", "más de", "más que", "superior a"), ">"),
        **dict.fromkeys(("menor que", "menos de", "menos que", "inferior a"), "<"),
        "igual a": "=",
        "el menos": "≥",
        "como máximo": "≤",
    },
    bounds={"hasta": "upper", "por debajo de": "upper", "por encima de": "lower"},
    weak_quantifiers=words("alguno otro uno"),
    two_sexes=frozenset(
        f"{stem}a/{stem}o"
        for stem in words("abuel chic cuñad espos herman hij muchach niet niñ novi sobrin suegr ti")
    ),
    negative_prefixes=("des",),
    false_negatives=words(
        "desarrollar desenvolver desfallecer despedir destino destacar desvelar desvivir"
    ),
    doubtful_prefixes=("in", "im", "anti"),
    denying_words=_DENYING,
    negative_words=_DENYING
    | words("ausente carecer evitar faltar imposible impedir libre prohibir rechazar vacío"),
    signs_of_denial=GRAMMAR.negators | words("sin nadie nada"),
    degree_words=words("más menos mucho poco"),
    # A link knows a preposition by its lemma, and a token by its form.
    opposite_markers=words(
        """antes/después antes/tras antes+de/después+de bajo/sobre debajo/encima debajo/sobre
        bajo/encima debajo+de/encima+de dentro/fuera en/fuera dentro+de/fuera+de delante/detrás
        delante+de/detrás+de cerca/lejos junto/lejos cerca+de/lejos+de desde/hacia desde/hasta
        a/desde contra/favor con/contra menos/más mucho/poco"""
    ),
    converses=words(
        """antes+de/después+de bajo/sobre debajo+de/encima+de delante+de/detrás+de </> ≤/≥"""
    ),
    symmetric_markers=words("y e o u ni pero , cerca junto cerca+de junto+a vs vs. + * = ≠ ≈"),
    symmetric_verbs=words("ser casar equivaler igualar coincidir limitar lindar parecer"),
    definite=words("el este ese aquel"),
    light_verbs=words("ser estar haber tener hacer dar poner"),
    ergative_verbs=words(
        """abrir acabar aumentar bajar cambiar cerrar comenzar congelar disminuir empezar empeorar
        hervir hundir mejorar mover parar quemar reducir romper secar subir terminar"""
    ),
    modal_force={
        **dict.fromkeys(("deber", "tener", "haber"), "needed"),
        **dict.fromkeys(("ir", "futuro", "condicional"), "future"),
    },
    future_modals=words("ir futuro"),
    persons=words("yo tú él ella nosotros vosotros ellos"),
    subject_pronouns={
        ("1", "Sing"): ("yo",),
        ("2", "Sing"): ("tú", "tu", "vos"),
        ("3", "Sing"): ("él", "ella", "usted"),
        ("1", "Plur"): ("nosotros", "nosotras"),
        ("2", "Plur"): ("vosotros", "vosotras"),
        ("3", "Plur"): ("ellos", "ellas", "ustedes"),
    },
    question_words={
        "cuándo": "a time",
        "dónde": "a place",
        "adónde": "a place",
        "por qué": "a reason",
        "para qué": "a reason",
        "cómo": "a way",
        "qué": "a thing",
        "cuál": "a thing",
        "quién": "a person",
        "de quién": "an owner",
        "cuánto": "an amount",
    },
    question_nouns={
        **dict.fromkeys(words("hora año día fecha mes siglo momento"), "a time"),
        **dict.fromkeys(words("lugar sitio ciudad país dirección"), "a place"),
        **dict.fromkeys(words("razón causa motivo"), "a reason"),
        **dict.fromkeys(words("manera forma modo método paso"), "a way"),
        **dict.fromkeys(words("persona"), "a person"),
        **dict.fromkeys(words("número cantidad precio coste costo"), "an amount"),
        **dict.fromkeys(words("frecuencia"), "a frequency"),
    },
    question_reach={"qué": 1, "cuál": 4},
    asking_words=words("preguntar si saber"),
)
