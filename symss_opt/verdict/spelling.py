"""When a capital or an accent matters."""

import re
from itertools import islice

from symss_opt.features.aligned.nodes import Side
from symss_opt.features.aligned.typos import TYPO
from symss_opt.lexicon import has_entry

#: In anything else, such as a code or a file's name, every capital counts.
_PROSE_WORD = re.compile(r"[^\W\d_]+(?:['’ -][^\W\d_]+)*\.?|(?:[^\W\d_]\.)+|['’][^\W\d_]+")


def are_spelt_alike(a: Side, i: int, b: Side, j: int) -> bool:
    """Say whether two tokens that are read as one word are also written as one."""
    # "Trie" may be a typo for "tire", or not.
    if TYPO in a.parse[i].morph or TYPO in b.parse[j].morph:
        return False
    first, second = a.span(i, i), b.span(j, j)
    x, y = a.show(first), b.show(second)
    if x == y or first in a.source.wordings or second in b.source.wordings:
        return True
    if x.lower() == y.lower():
        # Prose opens with a capital if it has any; "ls Documents" does not.
        capitalised, at = (a, i) if y.islower() else (b, j)
        is_prose = (
            not capitalised.source.written[:1].islower() or _opens(capitalised, at) or "i" in (x, y)
        )
        return is_prose and (_is_case_free(a, i, x, y) or _is_case_free(b, j, y, x))
    accents = a.language.writing.accents
    if x.lower().translate(accents) == y.lower().translate(accents):
        forms = {x.lower(), y.lower()}
        is_asking = i == j == 0 and not forms.isdisjoint(a.meaning.question_words)
        is_listed = a.language.harmless.equivalents.keys() >= forms
        has_clitic = _has_clitic(a, i) or _has_clitic(b, j)
        return is_asking or is_listed or has_clitic or _lacks_accents(a, b) or _lacks_accents(b, a)
    return True


def _has_clitic(side: Side, i: int) -> bool:
    """Recognise the verb of "decírtelo", which has its accent from its pronouns."""
    return any(t.tag == "PRP" and t.start == side.parse[i].end for t in side.parse[i + 1 : i + 2])


def _lacks_accents(side: Side, other: Side) -> bool:
    """Say whether a text plainly does without accents. "Tomo" for "tomó" alone does not show it."""
    this, theirs = (set(re.findall(r"\w+", text.source.written.lower())) for text in (side, other))
    accents = side.language.writing.accents
    lost = [word for word in theirs - this if word.translate(accents) in this]
    n_inner = sum([ord(word[-1]) not in accents for word in lost])
    is_idle = any(word.endswith(side.language.harmless.idle_accents) for word in lost)
    return is_idle or (n_inner > 0 and len(lost) > 1)


def _is_case_free(side: Side, i: int, this: str, other: str) -> bool:
    """Say whether a word's capitals, or its lack of them, tell nothing here."""
    written, is_small = side.source.written, this.lower() in side.meaning.function_words
    if not _PROSE_WORD.fullmatch(this) or (len(this) == 1 and not is_small):  # "X" and "x".
        return False
    if written.isupper() or written.istitle():
        return True
    is_known = is_small or has_entry(this.lower(), None, side.language.code)
    if this[1:] != other[1:]:  # "US" and "us", "myVar" and "myvar".
        # Several words in capitals are a style, as in "SELECT a FROM b".
        is_style = len({t.text for t in side.parse if t.text.isupper() and len(t.text) > 2}) > 1
        return (is_style and this.isupper()) or (written.islower() and not is_known)
    if i and side.tokens[i - 1] in "=":
        return False
    if written.islower() or is_small or _opens(side, i) or not is_known:
        return True
    # "Turkey" is another word than "turkey", but a word of a longer name may go either way.
    after = i + 1 + (side.tokens[i + 1 : i + 2] == [side.language.grammar.of_word])
    return any(_is_in_name(side, i, k, this.istitle()) for k in (i - 1, after))


def _is_in_name(side: Side, i: int, neighbour: int, has_capital: bool) -> bool:
    """Say whether a word makes a name with a neighbour, and not one like "White House"."""
    if neighbour >= len(side.parse):
        return False
    if not side.tokens[neighbour].isalnum() or side.parse[neighbour].text.islower():
        return False
    if has_capital:
        compound = "_".join(side.tokens[min(i, neighbour) : max(i, neighbour) + 1])
        return not has_entry(compound, None, side.language.code)
    return not _opens(side, neighbour) or side.parse[neighbour].tag == "NNP"


def _opens(side: Side, i: int) -> bool:
    return (
        i <= 0
        or side.tokens[i - 1] in '.!?:"'
        or not any(t.isalnum() for t in islice(side.tokens, i))
    )
