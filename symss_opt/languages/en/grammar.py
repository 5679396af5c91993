"""The closed classes of English words, and the edits that they call for."""

from symss_opt.languages import by_first, words
from symss_opt.languages.en import rewrites as english
from symss_opt.languages.grammar import Grammar, Universal
from symss_opt.syntax import rewrites

_CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yen"}
_QUANTIFIERS = words("all any both each every few many most much several some another")
_TIMES = words(
    """time moment second minute hour day week weekend month year decade century morning noon
    afternoon evening night midnight dawn dusk today tomorrow yesterday spring summer autumn
    winter monday tuesday wednesday thursday friday saturday sunday january february march april
    may june july august september october november december"""
)

GRAMMAR = Grammar(
    not_word="not",
    or_word="or",
    nor_word="nor",
    of_word="of",
    with_word="with",
    without_word="without",
    full_forms=by_first("not n't nt", "can ca", "will wo 'll", "shall sha", "would 'd"),
    symbols={"%": "percent", **_CURRENCIES},
    currencies=frozenset(_CURRENCIES),
    pronouns=by_first(
        "i me my mine myself",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "we us our ours ourselves 's",
        "they them their theirs themselves 'em",
        "who whom",
        "whose",
        "what",
        "which",
        # "I saw nobody" and "I did not see anybody" both negate "I saw someone".
        "someone somebody anyone anybody nobody noone none",
        "something anything nothing",
        "everyone everybody",
        "everything",
    ),
    quantifiers=by_first(*_QUANTIFIERS) | {"any": "some", "each": "every"},
    homographs=words("mine 's"),
    relative_pronouns=words("who which that whose"),
    pronominal_determiners=by_first("this", "that", "these", "those", "which", "either neither"),
    negators=words("not never no neither nor hardly scarcely barely seldom rarely nowhere non"),
    negative_pronouns=words("nobody noone nothing none"),
    negative_quantifiers={"none": "no"},
    word_negators=words("non"),
    shielding_prepositions=words("with for"),
    copulas=words("be"),
    passive_auxiliaries=words("be get"),
    perfect_auxiliaries=words("have"),
    complementisers=words("that"),
    dative_verbs={
        "to": words(
            """assign award bring deliver donate email feed forward give grant hand lease lend loan
            mail offer owe pass pay present promise read rent sell send serve show teach tell throw
            toss write"""
        ),
        "for": words("bake book build buy cook fetch knit make order pour prepare"),
    },
    subject_control_verbs=words("promise spend"),
    not_agents=_TIMES
    | words("accident chance default end far hand mistake now percent point then"),
    edits_by_lemma={
        **dict.fromkeys((*_QUANTIFIERS, "neither", "someone"), rewrites.partitive),
        **dict.fromkeys(("go", "have", "ought"), english.semi_modal),
        **dict.fromkeys(english.SETTING_PREPOSITIONS, rewrites.setting),
        **dict.fromkeys(_CURRENCIES.values(), rewrites.currency),
        **dict.fromkeys(english.PARTICLE_VERBS, english.particle),
        "-": english.prefix,
        "by": rewrites.agent,
        "it": english.cleft,
        "no": english.no,
        "not": english.not_only,
        "there": english.existential,
    },
    edits_by_label={
        **dict.fromkeys(("csubj", "csubjpass", "pcomp"), english.gerund),
        "acl": english.participle,
        "attr": english.inverted_subject,
        "ccomp": english.raised_object,
        "xcomp": english.open_complement,
    },
    bare_voice=english.headline_voice,
)

UNIVERSAL = Universal(
    modals=dict.fromkeys(words("can could may might must shall should will would"), ""),
    auxiliaries=words("be do get have"),
    agent_markers=words("by"),
    times=_TIMES,
)
