"""The forms of Spanish verbs, as tables from which a form is read back."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from symss_opt.languages.es.writing import plain


class Ending(NamedTuple):
    """An ending with its accent, the infinitives' endings that it goes with, and its features."""

    written: str
    classes: tuple[str, ...]
    morph: str


_PERSONS = [f"Number={number}|Person={p}" for number in ("Sing", "Plur") for p in (1, 2, 3)]
_PRESENT, _PAST, _IMPERFECT = ("Ind", "Pres"), ("Ind", "Past"), ("Ind", "Imp")
_FUTURE, _CONDITIONAL = ("Ind", "Fut"), ("Cnd", "Pres")
_WISH, _PAST_WISH = ("Sub", "Pres"), ("Sub", "Imp")
_PARTICIPLE = "Tense=Past|VerbForm=Part"
_GENDERS = ("o", "a", "os", "as")

#: By the infinitives' endings. With none, the ending follows the whole infinitive or a stem below.
_FINITE = {
    "ar": {
        _PRESENT: "o as a amos áis an",
        _PAST: "é aste ó amos asteis aron",
        _IMPERFECT: "aba abas aba ábamos abais aban",
        _WISH: "e es e emos éis en",
        _PAST_WISH: "ara/ase aras/ases ara/ase áramos arais aran/asen",
    },
    "er ir ír": {
        _PRESENT: "o es e emos/imos éis/ís en",
        _PAST: "í iste ió/yó imos isteis ieron/yeron",
        _IMPERFECT: "ía ías ía íamos íais ían",
        _WISH: "a as a amos áis an",
        _PAST_WISH: "iera/yera/iese ieras iera/yera/iese iéramos ierais ieran/yeran/iesen",
    },
    "": {_FUTURE: "é ás á emos éis án", _CONDITIONAL: "ía ías ía íamos íais ían"},
    "strong": {
        _PAST: "e iste o imos isteis ieron/eron",
        _PAST_WISH: "iera/era/iese ieras iera/era/iese iéramos ierais ieran/eran/iesen",
    },
}
_NON_FINITE = {
    "ar": {"VerbForm=Ger": "ando", _PARTICIPLE: "ado ada ados adas"},
    "er ir ír": {"VerbForm=Ger": "iendo yendo", _PARTICIPLE: "ido ida idos idas"},
}
#: Stems that hold for a verb's compounds too: "obtuvo" from "obtener".
_FUTURE_STEMS = """tendr:tener pondr:poner vendr:venir saldr:salir valdr:valer podr:poder
querr:querer sabr:saber habr:haber cabr:caber har:hacer dir:decir"""
_STRONG_STEMS = """tuv:tener estuv:estar anduv:andar pud:poder pus:poner sup:saber cup:caber
hub:haber hic:hacer hiz:hacer quis:querer vin:venir dij:decir traj:traer duj:ducir"""
_PRESENT_STEMS = """teng:tener pong:poner veng:venir salg:salir valg:valer hag:hacer dig:decir
traig:traer caig:caer oig:oír oy:oír sep:saber quep:caber hay:haber vay:ir se:ser ve:ver"""
_PARTICIPLES = """hech:hacer dich:decir vist:ver puest:poner vuelt:volver suelt:solver muert:morir
abiert:abrir cubiert:cubrir scrit:scribir rot:romper impres:imprimir frit:freír"""
_IRREGULAR = {
    "ser": {
        _PRESENT: "soy eres es somos sois son",
        _PAST: "fui fuiste fue fuimos fuisteis fueron",
        _IMPERFECT: "era eras era éramos erais eran",
        _PAST_WISH: "fuera fueras fuera/fuese fuéramos fuerais fueran/fuesen",
    },
    "ir": {
        _PRESENT: "voy vas va vamos vais van",
        _PAST: "fui fuiste fue fuimos fuisteis fueron",
        _IMPERFECT: "iba ibas iba íbamos ibais iban",
    },
    "estar": {_PRESENT: "estoy estás está estamos estáis están"},
    "haber": {_PRESENT: "he has ha/hay hemos habéis han"},
    "dar": {_PRESENT: "doy das da damos dais dan", _PAST: "di diste dio dimos disteis dieron"},
    "ver": {_PRESENT: "veo ves ve vemos veis ven", _PAST: "vi viste vio vimos visteis vieron"},
    "saber": {_PRESENT: "sé sabes sabe sabemos sabéis saben"},
}
_COMMANDS = "haz:hacer pon:poner ten:tener sal:salir ven:venir di:decir da:dar ve:ir"
COMMAND = "Mood=Imp|Number=Sing|Person=2|VerbForm=Fin"
INFINITIVE = "VerbForm=Inf"

#: How a stem's last vowel and its last letters may have changed, and back.
_VOWELS = (("ie", "e"), ("ue", "o"), ("ue", "u"), ("ie", "i"), ("i", "e"), ("u", "o"))
_LETTERS = (
    ("qu", "c"),
    ("gu", "g"),
    ("c", "z"),
    ("zc", "c"),
    ("z", "c"),
    ("j", "g"),
    ("g", "gu"),
    ("y", ""),
)


def _finite(tenses: dict[tuple[str, str], str]) -> Iterator[tuple[str, str]]:
    for (mood, tense), forms in tenses.items():
        # The third person comes first, as it is the likelier where two are alike.
        for person in (2, 5, 0, 3, 1, 4):
            for form in forms.split()[person].split("/"):
                yield form, f"Mood={mood}|{_PERSONS[person]}|Tense={tense}|VerbForm=Fin"


@cache
def _pairs(text: str) -> list[list[str]]:
    return [pair.split(":") for pair in text.split()]


_ENDINGS: dict[str, list[Ending]] = defaultdict(list)
for _classes, _tenses in _FINITE.items():
    _others = ((f, m) for m, forms in _NON_FINITE.get(_classes, {}).items() for f in forms.split())
    for _form, _morph in (*_finite(_tenses), *_others):
        _ENDINGS[plain(_form)].append(Ending(_form, tuple(_classes.split()), _morph))
_WHOLE: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
for _verb, _tenses in _IRREGULAR.items():
    for _form, _morph in _finite(_tenses):
        _WHOLE[plain(_form)].append((_form, _verb, _morph))
for _form, _verb in _pairs(_COMMANDS):
    _WHOLE[_form].append((_form, _verb, COMMAND))
# "Ir" has no stem.
_WHOLE["ido"].append(("ido", "ir", _PARTICIPLE))
_WHOLE["yendo"].append(("yendo", "ir", "VerbForm=Ger"))


class VerbReading(NamedTuple):
    """A verb that a form could belong to, if there is such a verb."""

    infinitive: str
    morph: str
    #: How far it strains the form: by a missing accent, a changed stem or a rarer mood.
    doubt: int


def verb_readings(form: str) -> Iterator[VerbReading]:
    """Yield every reading of a form in lower case, with or without its accents."""
    bare = plain(form)
    if bare.endswith(("ar", "er", "ir")):
        yield VerbReading(form, INFINITIVE, 0)
    for written, verb, morph in _WHOLE.get(bare, ()):
        yield VerbReading(verb, morph, (written != form) - 2)
    for stem, infinitive in _pairs(_PARTICIPLES) if bare.endswith(_GENDERS) else ():
        start, found, rest = bare.rpartition(stem)
        if found and rest in _GENDERS:
            yield VerbReading(start + infinitive, _PARTICIPLE, 0)
    for cut in range(max(len(bare) - 7, 1), len(bare)):
        for written, classes, morph in _ENDINGS.get(bare[cut:], ()):
            doubt = 3 * (written != form[cut:]) + 2 * ("Sub" in morph)
            for infinitive, strain in _infinitives(bare[:cut], classes):
                yield VerbReading(infinitive, morph, doubt + strain)


def _infinitives(stem: str, classes: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    stems = {(): _FUTURE_STEMS, ("strong",): _STRONG_STEMS}.get(classes, _PRESENT_STEMS)
    for old, infinitive in _pairs(stems) if classes != ("ar",) else ():
        if stem.endswith(old):
            yield stem.removesuffix(old) + infinitive, -1
    if not classes and stem.endswith(("ar", "er", "ir")):
        yield stem, 0
    if classes in ((), ("strong",)):
        return
    ends = [stem, *(stem.removesuffix(old) + new for old, new in _LETTERS if stem.endswith(old))]
    for each in ends:
        changed = [
            start + new + rest
            for old, new in _VOWELS
            for start, found, rest in [each.rpartition(old)]
            if found and not set(rest.removesuffix("u")) & set("aeiou")
        ]
        for strain, roots in enumerate(([each], changed)):
            yield from ((root + ending, strain) for root in roots for ending in classes)
