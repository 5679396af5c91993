"""The English words by which two texts are seen to agree or to differ."""

from symss_opt.languages import phrases, words
from symss_opt.languages.en.grammar import GRAMMAR
from symss_opt.languages.meaning import Meaning

_ARTICLES = words("a an the")
_DENYING = words("fail refuse neglect decline unable")
_STANDS_FOR = {
    "IN": {
        "about": "regarding, concerning, with regard to",
        "although": "even though, though",
        "among": "amongst, amid, amidst",
        "because": "because of, due to, owing to, on account of",
        "before": "prior to",
        "between": "in between",
        "despite": "in spite of",
        "except": "except for, apart from, aside from, other than",
        "front": "in front of, ahead of",
        "if": "provided that, as long as, so long as",
        "in": "inside, inside of",
        "instead": "instead of, rather than, in place of",
        "near": "next to, close to, adjacent to, near to, beside, alongside",
        "on": "on top of, atop, upon",
        "outside": "outside of",
        "over": "above",
        "toward": "towards",
        "under": "below, beneath, underneath",
        "until": "till, til, up until",
        "while": "whilst",
    },
    "CC": {"and": "as well as, &"},
    "TO": {"to": "in order to, so as to"},
    "WRB": {"when": "what time, at what time", "why": "how come, for what reason"},
    "NN": {"nothing": "not a thing", "nobody": "not a soul"},
}

MEANING = Meaning(
    articles=_ARTICLES,
    uncounted=_ARTICLES | words("by to for be do get") | GRAMMAR.negators,
    function_words=words(
        """a an the this that these those i me my you your he him his she her it its we us our they
        them their who whom whose what which when where why how and or but nor if because although
        though while whether unless since until than of to for from with without into onto upon at
        by about among against during toward towards is are was were been has had does did could
        would should shall might must cannot not never nobody nothing someone something anyone
        anything everyone everything else per via myself yourself himself herself itself ourselves
        themselves others"""
    ),
    same_words={"every": "all", "people": "person"},
    rewordings=phrases(_STANDS_FOR),
    and_or=words("and or"),
    correlatives=words("both either"),
    polite_words=words("please pls plz kindly"),
    polite_adverbs=words("kindly"),
    request_openers=words("can could would will"),
    addressee="you",
    arithmetic={
        ("plus",): "+",
        ("minus",): "-",
        ("times",): "*",
        ("multiplied", "by"): "*",
        ("divided", "by"): "/",
        ("to", "the", "power", "of"): "^",
    },
    letter_words=words("a"),
    comparisons={
        **dict.fromkeys(("greater than", "more than", "higher than", "over", "exceeds"), ">"),
        **dict.fromkeys(("less than", "fewer than", "lower than", "under"), "<"),
        **dict.fromkeys(("equals", "equal to"), "="),
        **dict.fromkeys(("at least", "no fewer than", "no less than"), "≥"),
        **dict.fromkeys(("at most", "no more than"), "≤"),
    },
    bounds={
        **dict.fromkeys(("up to", "under", "below"), "upper"),
        **dict.fromkeys(("over", "above"), "lower"),
    },
    weak_quantifiers=words("some another one"),
    negative_prefixes=("un", "non"),
    doubtful_prefixes=("dis", "de"),
    denying_words=_DENYING,
    negative_words=_DENYING
    | words(
        "absent avoid ban deny devoid empty forbid free impossible lack miss missing prohibit stop"
    ),
    signs_of_denial=GRAMMAR.negators | _DENYING | words("n't nt without nobody nothing"),
    degree_words=words("few fewer more less little least most"),
    opposite_markers=words(
        """after/before over/under down/up in/outside in/out into/out off/on off/onto against/for
        against/with from/to from/toward from/into behind/front few/more fewer/more less/more
        little/more least/most"""
    ),
    converses=words("after/before over/under on/under behind/front </> ≤/≥"),
    particles=words("on off in out up down"),
    symmetric_markers=words("and or nor but , near opposite while vs vs. versus + * = ≠ ≈"),
    symmetric_verbs=words("be meet marry resemble equal match border adjoin overlap"),
    definite=words("the this that these those"),
    light_verbs=words("be have do get make"),
    ergative_verbs=words(
        """accelerate begin bend boil break burn change close collapse combine continue cook crash
        decrease develop divide double drop drown dry end expand explode fill finish freeze grow
        heal improve increase install launch load lock marry melt merge move open park reduce roll
        run sell separate ship shut sink sit slow spin split spread stand start stop tear turn
        use"""
    ),
    modal_force={
        **dict.fromkeys(("can", "could", "may", "might"), "possible"),
        **dict.fromkeys(("should", "ought"), "advised"),
        **dict.fromkeys(("shall", "will", "would"), "future"),
    },
    legal_modals=words("shall must"),
    future_modals=words("will shall"),
    habit_mark=("used", "to"),
    persons=words("i you he she we they"),
    reflexive_endings=("self", "selves"),
    question_words={
        "when": "a time",
        "where": "a place",
        "why": "a reason",
        "how": "a way",
        "what": "a thing",
        "which": "a thing",
        "who": "a person",
        "whom": "a person",
        "whose": "an owner",
    },
    question_nouns={
        **dict.fromkeys(words("time year day date month hour century soon"), "a time"),
        **dict.fromkeys(words("place city country town location address room"), "a place"),
        **dict.fromkeys(words("reason cause purpose"), "a reason"),
        **dict.fromkeys(words("way method step procedure"), "a way"),
        **dict.fromkeys(words("person people"), "a person"),
        **dict.fromkeys(words("many much number amount price cost"), "an amount"),
        **dict.fromkeys(words("long duration"), "a length"),
        **dict.fromkeys(words("often frequently"), "a frequency"),
    },
    question_reach={"how": 1, "what": 4, "which": 2},
    inverting_verbs=words("be do have"),
    asking_words=words("ask wonder whether if know"),
)
