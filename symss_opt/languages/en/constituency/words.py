"""The words that help to label the phrases of a constituency tree."""

from symss_opt.languages import words

DATES = words(
    """yesterday today tomorrow tonight monday tuesday wednesday thursday friday saturday sunday
    january february march april may june july august september october november december
    jan. feb. aug. sept. oct. nov. dec."""
)
PERIODS = words(
    """second minute hour day night morning afternoon evening week weekend month quarter season
    spring summer fall autumn winter year decade century time moment while"""
)
POINTERS = words(
    "last next this that these each every all one other following several many early late later"
)
#: Verbs whose object is often a stretch of time.
TIME_VERBS = words("spend take waste need have enjoy remember love hate like mark")
#: Verbs after which an amount tells how far, and is no object.
CHANGE_VERBS = words(
    """rise fall drop climb jump gain increase decrease decline grow slip slide surge soar plunge
    tumble dip advance sink shrink ease leap rally"""
)
AMOUNTS = words("% percent point cent")
LINKING_VERBS = words("become remain seem stay")
#: Verbs that take an object and then say what it is: "they named him chairman".
NAMING_VERBS = words("name call elect appoint consider declare dub label deem")
#: Verbs whose infinitive stays their complement after an object or a prepositional phrase.
CONTROL_VERBS = words(
    """ask tell persuade convince urge order force allow permit enable encourage require advise
    invite teach warn expect want help lead cause agree decide promise plan appear seem"""
)
COMPLEMENTISERS = words("that whether")
BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re", "'s", "ai"})
GET = frozenset({"get", "gets", "got", "gotten", "getting"})
AUXILIARIES = BE | GET | {"have", "has", "had", "having", "'ve", "'d", "do", "does", "did"}
