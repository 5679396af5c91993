"""The words that shape a parse. An edit here makes cached texts be parsed again."""

from symss_opt.languages import words

SMALL_WORDS_OF_TITLES = words(
    "a an and as at but by for from in into nor of on or the to v vs with"
)
UNMARKED_PLURALS = ("police", "people", "cattle", "sheep", "fish", "i", "you", "we", "they")
AUXILIARY_LEMMAS = {
    **dict.fromkeys(("am", "is", "are", "was", "were", "'m", "'s", "'re", "ai"), "be"),
    **dict.fromkeys(("has", "had", "'ve", "'d"), "have"),
    **dict.fromkeys(("does", "did"), "do"),
    "gon": "go",
}
#: A line that ends in one of these goes on in the next.
OPEN_ENDS = SMALL_WORDS_OF_TITLES | words(
    "is are was were be has have had that than not my your his"
)
#: After these, "<b>" is what the text is about.
NAMES_OF_TAGS = (" tag", " element")
