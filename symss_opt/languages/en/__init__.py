"""English."""

from symss_opt.languages.en.constituency import BeneparParser
from symss_opt.languages.en.grammar import GRAMMAR, UNIVERSAL
from symss_opt.languages.en.harmless import HARMLESS
from symss_opt.languages.en.lemmatiser import EnglishLemmatiser
from symss_opt.languages.en.meaning import MEANING
from symss_opt.languages.en.notation import NOTATION
from symss_opt.languages.en.numerals import NUMERALS
from symss_opt.languages.en.parser import EnglishParser
from symss_opt.languages.en.writing import WRITING
from symss_opt.languages.language import Language, Vocabulary

LANGUAGE = Language(
    code="en",
    name="English",
    profile="general",
    best_profile="semantic",
    parsers={"spacy": EnglishParser, "benepar": BeneparParser},
    writing=WRITING,
    grammar=GRAMMAR,
    universal=UNIVERSAL,
    numerals=NUMERALS,
    notation=NOTATION,
    vocabulary=Vocabulary(
        lemmatiser=EnglishLemmatiser,
        hyphenated_prefixes=("anti", "co", "non", "pre", "re", "semi"),
        possessive_ending="'s",
    ),
    meaning=MEANING,
    harmless=HARMLESS,
    unrelated=(
        "The river froze early that winter.",
        "How do I change my password?",
        "Shares in the bank fell by a third.",
        "She plays the violin in an orchestra.",
        "Add the flour and stir until smooth.",
        "Which planet has the most moons?",
        "The goalkeeper was sent off after an hour.",
        "Take one tablet with every meal.",
        "Parliament will vote on the bill tomorrow.",
        "Our hotel room had no window.",
        "Elephants live in family herds.",
        "Write a function that sorts a list.",
    ),
)
