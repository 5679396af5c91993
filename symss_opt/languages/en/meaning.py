"""The words by which two texts are seen to agree or to differ."""

from symss_opt.languages import words
from symss_opt.languages.en.grammar import NEGATORS

ARTICLES = words("a an the")
#: These come and go with voice, dative shift and definiteness, or have a term of their own.
UNCOUNTED = ARTICLES | words("by to for be do get") | NEGATORS
#: WordNet lacks these, so they are what shows "teh" to be a slip.
FUNCTION_WORDS = words(
    """a an the this that these those i me my you your he him his she her it its we us our they them
    their who whom whose what which when where why how and or but nor if because although though
    while whether unless since until than of to for from with without into onto upon at by about
    among against during toward towards is are was were been has had does did could would should
    shall might must cannot not never nobody nothing someone something anyone anything everyone
    everything else per via myself yourself himself herself itself ourselves themselves others"""
)

POLITE_WORDS = words("please pls plz kindly")
#: This one is also an adverb of manner.
DOUBTFUL_POLITE_WORD = "kindly"
ADDRESSEE = "you"
REQUEST_OPENERS = words("can could would will")
AND_OR = words("and or")
CORRELATIVES = words("both either")


#: By tag, the one word that stands for other function words and fixed phrases.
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
REWORDINGS = {
    tuple(phrase.split()): (word, tag)
    for tag, groups in _STANDS_FOR.items()
    for word, phrases in groups.items()
    for phrase in phrases.split(", ")
}
#: Operators in words, which count as such only between two operands.
ARITHMETIC = {
    ("plus",): "+",
    ("minus",): "-",
    ("times",): "*",
    ("multiplied", "by"): "*",
    ("divided", "by"): "/",
    ("to", "the", "power", "of"): "^",
}
COMPARISONS = {
    **dict.fromkeys(("greater than", "more than", "higher than", "over", "exceeds"), ">"),
    **dict.fromkeys(("less than", "fewer than", "lower than", "under"), "<"),
    **dict.fromkeys(("equals", "equal to"), "="),
    "at least": "≥",
    "at most": "≤",
}
#: Bounds on a number that are made of function words alone.
BOUNDS = {"up to": "upper", "under": "upper", "below": "upper", "over": "lower", "above": "lower"}
_UNITS = """second/sec/s minute/min hour/hr/h day week month year/yr millisecond/ms gram/g
kilogram/kilo/kg milligram/mg microgram/mcg ounce/oz metre/meter/m centimetre/centimeter/cm
millimetre/millimeter/mm kilometre/kilometer/km mile/mi foot/ft inch yard litre/liter/l
millilitre/milliliter/ml kilobyte/kb megabyte/mb gigabyte/gb terabyte/tb teaspoon/tsp
tablespoon/tbsp"""
UNITS_OF_MEASURE = {form: forms for forms in _UNITS.split() for form in forms.split("/")}
MINUS_WORDS = words("minus negative")
_MONTHS = "january february march april may june july august september october november december"
MONTHS = tuple(_MONTHS.split())
#: After these, 3.10 is a label and differs from 3.1.
LABEL_CUES = words(
    "version release build upgrade update downgrade install patch firmware chapter section clause "
    "article paragraph figure table rule exercise"
)

NEGATIVE_PREFIXES = ("un", "non")
#: "Display" and "debate" deny nothing, so these count only in a word that WordNet lacks.
DOUBTFUL_PREFIXES = ("dis", "de")
DEGREE_WORDS = words("few fewer more less little least most")
OPPOSITE_MARKERS = words(
    "after/before over/under down/up in/outside in/out into/out off/on off/onto against/for "
    "against/with from/to from/toward from/into behind/front few/more fewer/more less/more "
    "little/more least/most"
)
OPPOSED_FUNCTION_WORDS = words(" ".join(OPPOSITE_MARKERS).replace("/", " ")) - DEGREE_WORDS
PARTICLES = words("on off in out up down")
#: The opposites that one text may use with the two things the other way round.
CONVERSES = words("after/before over/under on/under behind/front </> ≤/≥")
#: What stands between two things that can trade places with no change of meaning.
SYMMETRIC_MARKERS = words("and or nor but , near opposite while vs vs. versus + * = ≠ ≈")
SYMMETRIC_VERBS = words("be meet marry resemble equal match border adjoin overlap")
DEFINITE = words("the this that these those")
#: Verbs with so many senses that WordNet relates them to most others.
LIGHT_VERBS = words("be have do get make")
#: Verbs whose subject can be what they are done to: "the door opened", "the door was opened".
ERGATIVE_VERBS = words(
    """accelerate begin bend boil break burn change close collapse combine continue cook crash
    decrease develop divide double drop drown dry end expand explode fill finish freeze grow heal
    improve increase install launch load lock marry melt merge move open park reduce roll run sell
    separate ship shut sink sit slow spin split spread stand start stop tear turn use"""
)
#: Verbs and adjectives that deny the verb after them: "failed to pay".
DENYING_WORDS = words("fail refuse neglect decline unable")
#: Words that can say what another text says with "not".
NEGATIVE_WORDS = DENYING_WORDS | words(
    "absent avoid ban deny devoid empty forbid free impossible lack miss missing prohibit stop"
)
#: Quantifiers that say little more than an article, so that leaving one out changes no amount.
WEAK_QUANTIFIERS = words("some another one")
#: One word, which neither the lemmatizer nor WordNet sees as such.
SAME_WORDS = {"every": "all", "people": "person"}

MODAL_FORCE = {
    **dict.fromkeys(("can", "could", "may", "might"), "possible"),
    **dict.fromkeys(("should", "ought"), "advised"),
    **dict.fromkeys(("shall", "will", "would"), "future"),
}
FUTURE_MODALS = words("will shall")
PERSONS = words("i you he she we they")
HABIT_MARK = ["used", "to"]
#: A contract's "shall" is a "must".
LEGAL_MODALS = words("shall must")
REFLEXIVE_ENDINGS = ("self", "selves")

#: What a question asks for, by its first word, or by its first word and one of the next two.
QUESTION_WORDS = {
    "when": "a time",
    "where": "a place",
    "why": "a reason",
    "how": "a way",
    "what": "a thing",
    "which": "a thing",
    "who": "a person",
    "whom": "a person",
    "whose": "an owner",
}
#: How many words after a question word may say what it asks for.
QUESTION_REACH = {"how": 1, "what": 4, "which": 2}
INVERTING_VERBS = words("be do have")
QUESTION_NOUNS = {
    **dict.fromkeys(words("time year day date month hour century soon"), "a time"),
    **dict.fromkeys(words("place city country town location address room"), "a place"),
    **dict.fromkeys(words("reason cause purpose"), "a reason"),
    **dict.fromkeys(words("way method step procedure"), "a way"),
    **dict.fromkeys(words("person people"), "a person"),
    **dict.fromkeys(words("many much number amount price cost"), "an amount"),
    **dict.fromkeys(words("long duration"), "a length"),
    **dict.fromkeys(words("often frequently"), "a frequency"),
}
#: A statement that adds one of these may be asking too.
ASKING_WORDS = words("ask wonder whether if know")
