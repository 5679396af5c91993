"""The closed classes of words that the role rules know."""

from symss_opt.languages import words

NEGATORS = words("not never no neither nor hardly scarcely barely seldom rarely nowhere non")
NEGATIVE_PRONOUNS = words("nobody noone nothing none")
QUANTIFIERS = words("all any both each every few many most much several some another")
RELATIVE_PRONOUNS = words("who which that whose")
#: Verbs whose "to" or "for" phrase can also stand as an indirect object.
DATIVE_VERBS = {
    "to": words(
        "assign award bring deliver donate email feed forward give grant hand lease lend loan mail "
        "offer owe pass pay present promise read rent sell send serve show teach tell throw toss "
        "write"
    ),
    "for": words("bake book build buy cook fetch knit make order pour prepare"),
}
#: Verbs after which a lone "-ing" word is an action of the same subject, not a thing.
GERUND_VERBS = words(
    "avoid be begin come consider continue enjoy finish go hate keep like love practise practice "
    "prefer quit sit stand start stop try"
)
#: Verbs that a headline makes passive by leaving out their object: "Two killed in crash".
TRANSITIVE_VERBS = words(
    "accuse appoint arrest ban convict damage destroy detain elect evacuate execute "
    "injure jail kidnap kill murder name release rescue sentence suspend wound"
)
#: Verbs after which these prepositions are particles: "turn on the fan".
PARTICLE_VERBS = {
    **dict.fromkeys(("turn", "switch", "power", "shut", "toggle", "flip"), words("on off up down")),
    **dict.fromkeys(("log", "sign", "opt", "check", "zoom", "plug"), words("in out off")),
}
TIMES = words(
    "time moment second minute hour day week weekend month year decade century morning noon "
    "afternoon evening night midnight dawn dusk today tomorrow yesterday spring summer autumn "
    "winter monday tuesday wednesday thursday friday saturday sunday january february march april "
    "may june july august september october november december"
)
PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "we us our ours ourselves",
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
    )
    for form in forms.split()
}
CLIPPED_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "sha": "shall", "'d": "would"}
CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yen"}
NAMED_SYMBOLS = {"%": "percent", **CURRENCIES}
NOT_AGENTS = TIMES | words("accident chance default end far hand mistake now percent point then")
SETTING_PREPOSITIONS = words(
    "in on at near front inside outside behind beside under during after before"
)
PRONOMINAL_DETERMINERS = words("this that these those either which")
PASSIVE_AUXILIARIES = ("be", "get")
