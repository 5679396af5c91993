"""The closed classes of Spanish words, and the edits that they call for."""

from symss_opt.languages import by_first, phrases, words
from symss_opt.languages.es.numerals import NUMERALS
from symss_opt.languages.es.writing import by_plain
from symss_opt.languages.grammar import Grammar, Universal
from symss_opt.syntax import rewrites

_CURRENCIES = {"$": "dólar", "€": "euro", "£": "libra", "¥": "yen"}
_QUANTIFIERS = by_first(
    "todo toda todos todas cada",
    "mucho mucha muchos muchas",
    "poco poca pocos pocas",
    "alguno algún alguna algunos algunas unos unas cualquier",
    "varios varias",
    "ambos ambas",
    "otro otra otros otras",
)
_TIMES = words(
    """vez momento segundo minuto hora día semana mes año década siglo mañana tarde noche mediodía
    medianoche madrugada hoy ayer primavera verano otoño invierno lunes martes miércoles jueves
    viernes sábado domingo enero febrero marzo abril mayo junio julio agosto septiembre octubre
    noviembre diciembre"""
)
_SETTINGS = words(
    "en sobre bajo durante tras cerca dentro fuera encima debajo delante detrás junto antes después"
)
_DEMONSTRATIVES = by_first(
    "este esta esto estos estas éste ésta éstos éstas",
    "ese esa eso esos esas ése ésa ésos ésas",
    "aquel aquella aquello aquellos aquellas",
)
#: By part of speech, the lemma of each run of words that is one word.
_FIXED = {
    "ADP": {
        "alrededor": "alrededor de",
        "antes": "antes de",
        "cerca": "cerca de",
        "contra": "en contra de",
        "debajo": "debajo de, por debajo de",
        "debido": "debido a, a causa de",
        "delante": "delante de, enfrente de, en frente de, frente a",
        "dentro": "dentro de",
        "después": "después de, luego de",
        "detrás": "detrás de",
        "encima": "encima de, por encima de",
        "favor": "a favor de",
        "fuera": "fuera de",
        "junto": "junto a, a el lado de",
        "lejos": "lejos de",
        "lugar": "en lugar de, en vez de",
        "mediante": "a través de, por medio de",
        "pese": "a pesar de, pese a",
        "sobre": "acerca de",
        "con": "junto con",
        "desde": "a partir de",
        "por": "a lo largo de, por parte de",
    },
    "SCONJ": {"porque": "ya que, puesto que", "mientras": "mientras que"},
    "ADV": {"sin embargo": "sin embargo, no obstante", "no solo": "no solo, no sólo"},
}

GRAMMAR = Grammar(
    not_word="no",
    or_word="o",
    nor_word="ni",
    of_word="de",
    with_word="con",
    without_word="sin",
    # The "l" is what is left of the article in "al" and "del".
    variants={"l": "el"}
    | by_plain([*NUMERALS.words, *NUMERALS.scales])
    | by_plain(words("algún ningún jamás más según después detrás través después+de detrás+de")),
    symbols={"%": "porcentaje", **_CURRENCIES},
    currencies=frozenset(_CURRENCIES),
    pronouns=by_first(
        "yo me mí conmigo mi mis",
        "tú te ti contigo tu tus vos",
        "él lo le se el",
        "ella la",
        "nosotros nosotras nos nuestro nuestra nuestros nuestras",
        "vosotros vosotras os vuestro vuestra vuestros vuestras",
        "ellos ellas los las les",
        "usted ustedes",
        "su sus",
        # "No vi a nadie" negates "vi a alguien".
        "alguien nadie",
        "algo nada",
    ),
    quantifiers=_QUANTIFIERS,
    homographs=words("me te nos os se lo la los las le les el nada"),
    relative_pronouns=words("que quien cual cuyo"),
    pronominal_determiners=_DEMONSTRATIVES | by_first("alguien ninguno ninguna"),
    negators=words("no nunca jamás tampoco ni ningún ninguno ninguna apenas"),
    negative_pronouns=words("nadie nada"),
    negative_quantifiers={"ninguno": "ningún", "ninguna": "ningún"},
    shielding_prepositions=words("con para sin"),
    has_negative_concord=True,
    copulas=words("ser estar"),
    passive_auxiliaries=words("ser"),
    perfect_auxiliaries=words("haber"),
    complementisers=words("que"),
    dative_verbs={
        "a": words(
            """agradecer anunciar asignar cobrar comprar comunicar conceder contar dar deber decir
            dedicar dejar devolver donar enseñar entregar enviar escribir exigir explicar hacer
            lanzar leer mandar mostrar ofrecer otorgar pagar pedir permitir preguntar presentar
            prestar prometer proporcionar quitar recomendar regalar robar servir traer vender"""
        )
    },
    subject_control_verbs=words("prometer"),
    inflected_modals={"Tense=Fut": "futuro", "Mood=Cnd": "condicional"},
    not_agents=_TIMES
    | words(
        """accidente avión calle casualidad ciento correo defecto ejemplo error favor fraude
        internet motivo porcentaje razón robo tanto teléfono transferencia"""
    ),
    edits_by_lemma={
        **dict.fromkeys((*_QUANTIFIERS.values(), "ninguno", "ninguna"), rewrites.partitive),
        **dict.fromkeys((*NUMERALS.scales, "ciento", "cientos", "miles"), rewrites.partitive),
        **dict.fromkeys(_SETTINGS, rewrites.setting),
        **dict.fromkeys(_CURRENCIES.values(), rewrites.currency),
        "por": rewrites.agent,
    },
    edits_by_label={"acl": rewrites.participle, "intj": rewrites.answer},
)

UNIVERSAL = Universal(
    fixed_phrases=phrases(_FIXED),
    modals={"poder": "", "deber": "", "soler": "", "ir": "a", "tener": "que", "haber": "que"},
    auxiliaries=words("haber estar ser"),
    agent_markers=words("por"),
    object_markers=words("a"),
    person_pronouns=words("yo tú él ella usted nosotros vosotros ellos ellas nadie quién"),
    person_nouns=words(
        """abuela abuelo amiga amigo esposa esposo hermana hermano hija hijo jefa jefe madre mamá
        marido novia novio padre papá prima primo tía tío vecina vecino"""
    ),
    motion_verbs=words(
        """acceder acercar acudir adaptar ascender asistir aspirar bajar caer caminar conducir
        contribuir correr corresponder descender emigrar entrar equivaler ingresar ir jugar llegar
        marchar mudar oler parecer pasar pertenecer recurrir referir regresar renunciar saber salir
        saltar subir unir venir viajar volar volver"""
    ),
    intransitive_verbs=words(
        """acudir agradar andar aparecer apetecer arder bastar brillar caer caminar crecer
        desaparecer doler dormir encantar entrar estallar existir fallecer faltar figurar florecer
        fracasar funcionar gustar importar interesar ir ladrar llegar llorar morir nacer nadar
        ocurrir participar permanecer pertenecer predominar quedar regresar reír residir salir
        sobrar sonar sonreír suceder surgir temblar trabajar transcurrir triunfar venir viajar
        volver"""
    ),
    transitive_verbs=words(
        """abandonar abrazar admirar amar amenazar apoyar arrestar asesinar atacar atrapar
        atropellar besar buscar capturar castigar citar conocer contener contratar criticar cuidar
        defender derrotar despedir detener elegir elogiar empujar encontrar engañar entrevistar
        golpear herir incluir insultar matar mirar morder necesitar odiar perseguir poseer proteger
        recibir representar rescatar saludar salvar sorprender tener vencer ver visitar"""
    ),
    impersonal_verbs=words("haber"),
    times=_TIMES,
    object_clitics=words("lo la los las"),
    dative_clitics=words("le les me te nos os"),
    passive_reflexives=words("se"),
    reflexive_verbs=words(
        """acabar acercar acostar afeitar agotar ahogar alegrar alzar apagar arrepentir asustar
        atrever bañar basar callar casar convertir curar derretir derrumbar desarrollar despertar
        destacar divertir duchar elevar encontrar enfadar escapar extender hallar hundir incendiar
        iniciar lavar levantar llamar marchar mover mudar originar peinar perder poner presentar
        producir quejar reunir romper secar sentar sentir situar ubicar unir vestir"""
    ),
    passive_verbs=words(
        """aceptar alquilar anunciar aprobar beber cancelar celebrar cobrar cocinar coger comer
        comprar construir cortar crear descubrir destruir diseñar eliminar entregar enviar escribir
        estrenar fabricar filmar firmar fundar grabar inaugurar instalar inventar limpiar pagar
        pedir pintar prohibir publicar realizar reparar resolver tocar tomar usar utilizar vender"""
    ),
)
