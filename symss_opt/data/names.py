"""What the name of a column says about its content."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

_TEXT = "sentence|sent|s|text|txt|t|question|q|string|phrase|word|utterance|paragraph|headline|doc"
_SIDES = ("1|a|one|first|left", "2|b|two|second|right")
_SIDE_NAMES = [re.compile(rf"({_TEXT})0?({side})|({side})({_TEXT})") for side in _SIDES]
_NAMED_PAIRS = (
    ("premise", "hypothesis"),
    ("original", "paraphrase"),
    ("reference", "candidate"),
    ("source", "target"),
    ("before", "after"),
    ("first", "second"),
    ("left", "right"),
    ("a", "b"),
)
#: The names of a collection's column of texts, in order of preference.
TEXT_NAMES = ("text", "question", "query", "sentence", "utterance", "message", "texto", "pregunta")
_OTHER_TEXTS = (
    "title",
    "body",
    "content",
    "description",
    "subject",
    "answer",
    "comment",
    "queries",
)
#: Words in the names of the columns that tables have beside their texts.
_FIELDS = re.compile(
    r"(id|name|author|user|customer|respondent|participant|label|category|topic|tag|type|status"
    r"|sentiment|intent|priority|kind|group|code|key|email|date|time|created|source|language|url"
    r"|note|response|reply|review|summary|text|sentence|tweet|issue|verdict|mean|star|count"
    r"|old|new|original|expected|actual|ref|reference|prediction|input|output|translation)s?"
)
_TARGET_WORDS = {
    "similarity": re.compile(r"scores?|similarity|sim|relatedness|ratings?"),
    "paraphrase": re.compile(
        r"labels?|quality|class|judge?ment|verdict|(is)?(paraphrase|duplicate|same|equivalent)"
    ),
    "either": re.compile(r"target|gold|y"),
}


def name_words(name: str) -> list[str]:
    """Split a name into lower-case words, whatever its spacing: ``sentenceA``, ``#1 String``."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def name_key(name: str) -> str:
    """Reduce a name to what matters in comparing it."""
    return "".join(name_words(name))


def named_sides(names: Sequence[str]) -> tuple[list[int], list[int]]:
    """Return the columns named as a first sentence, and those named as a second."""
    keys = [name_key(name[:100]) for name in names]
    first, second = ([i for i, k in enumerate(keys) if side.fullmatch(k)] for side in _SIDE_NAMES)
    if first or second:
        return first, second
    for a, b in _NAMED_PAIRS:
        if a in keys and b in keys:
            return [keys.index(a)], [keys.index(b)]
    return [], []


def names_a_pair(cells: Sequence[str]) -> bool:
    """Say whether a row names both sentences, as only a header does."""
    numbers = [cell for cell in cells if re.fullmatch(r"[\d.,]+", cell)]
    # Raters' numbers may head their columns, beside names that no row of pairs would hold.
    are_raters = len(set(numbers)) == len(numbers) > 2 and all(map(str.isdecimal, numbers))
    is_plain = any(name_key(cell).startswith(("sentence", "text")) for cell in cells)
    # Beside sentences, "s1" and "s2" are ids.
    if not is_plain and sum(map(ends_as_sentence, cells)) > 1:
        return False
    return all(named_sides(cells)) and (not numbers or (are_raters and is_plain))


def names_a_text(name: str) -> bool:
    """Say whether a name is one that columns of texts have."""
    return not {name_key(name), name_key(name).removesuffix("s")}.isdisjoint(
        TEXT_NAMES + _OTHER_TEXTS
    )


def names_a_field(name: str) -> bool:
    """Say whether a name ends in a word that headers have, such as ``category``."""
    return any(map(_FIELDS.fullmatch, name_words(name)[-1:]))


def names_a_column(name: str) -> bool:
    """Say whether a name is a usual one, for texts or for anything beside them."""
    return not is_sentence(name) and (names_a_text(name) or names_a_field(name))


def ends_as_sentence(cell: str) -> bool:
    """Say whether a cell ends in a full stop or the like, other than that of ``No.``."""
    text = cell.strip().rstrip("\"'”’")
    return text.endswith(tuple(".!?。！？")) and not re.fullmatch(r"(?i)(\w+ )?n[or]\.", text)


def is_sentence(cell: str) -> bool:
    """Say whether a cell is too long for a name, or ends as no name does."""
    return len(cell.split(maxsplit=5)) > 4 or ends_as_sentence(cell)


def distinct_names(given: Sequence[str], defaults: Mapping[int | None, str]) -> list[str]:
    """Give each column a name of its own; ``defaults`` are for those without, by position."""
    names: list[str] = []
    for position, name in enumerate(given):
        name = name or defaults.get(position, f"column{position + 1}")
        names.append(f"{name}_{position + 1}" if name in names else name)
    return names


def target_kind(name: str) -> str | None:
    """Return the task that a column's name suggests, "either", or None if it names no target."""
    words = name_words(name)
    if names_an_id(name) or len(words) > 5:
        return None
    return next(
        (task for task, word in _TARGET_WORDS.items() if any(map(word.fullmatch, words))), None
    )


def names_ranks(name: str) -> bool:
    """Say whether a column's name is that of ranks, such as ``rank`` or ``mean_rank``."""
    return any(re.fullmatch(r"rank(s|ed|ings?)?|rango", word) for word in name_words(name))


def names_an_order(name: str) -> bool:
    """Say whether a column's name is that of ranks, or of a mark on the pair that was chosen."""
    is_choice = not {"chosen", "choice", "selected", "winner", "best"}.isdisjoint(name_words(name))
    return (names_ranks(name) or is_choice) and not names_an_id(name)


def names_an_id(name: str) -> bool:
    """Say whether a column's name is that of an identifier or a row number."""
    marks = {"id", "qid", "pairid", "uid", "idx", "index", "no", "nr", "number", "row", "unnamed"}
    words = name_words(name)
    # The "no" of "Same? (yes/no)" is not a number.
    return name.strip() == "#" or ("yes" not in words and not marks.isdisjoint(words))


def names_a_companion(name: str) -> bool:
    """Say whether a name is like ``score_std``, ``label_text`` or a feature's: not the target's."""
    marks = {"std", "sd", "stdev", "stddev", "var", "variance", "name", "text"}
    return name.startswith("similarity:") or not marks.isdisjoint(name_words(name))
