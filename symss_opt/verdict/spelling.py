"""When a capital or an accent matters."""

from symss_opt.features.aligned.slips import TYPO
from symss_opt.features.aligned.units import Side
from symss_opt.lexicon import has_entry

_WORD_MARKS = str.maketrans("", "", ".'’- ")


def are_spelt_alike(a: Side, i: int, b: Side, j: int) -> bool:
    """Say whether two tokens that are read as one word are also written as one."""
    # "Trie" may be a slip for "tire", or not.
    if TYPO in a.parse[i].morph or TYPO in b.parse[j].morph:
        return False
    first, second = a.span(i, i), b.span(j, j)
    x, y = a.show(first), b.show(second)
    if x == y or first in a.source.wordings or second in b.source.wordings:
        return True
    if x.lower() == y.lower():
        return _is_case_free(a, i, x, y) or _is_case_free(b, j, y, x)
    accents = a.language.writing.accents
    if x.lower().translate(accents) == y.lower().translate(accents):
        # A text may do without accents, where a lone "tomó" is set against "tomo".
        counts = [sum([ord(c) in accents for c in side.source.written]) for side in (a, b)]
        return abs(counts[0] - counts[1]) > 1 or x[-1] == y[-1]
    return True


def _is_case_free(side: Side, i: int, own: str, other: str) -> bool:
    """Say whether a text's capitals tell nothing here, as in one that is all in lower case."""
    written, is_small = side.source.written, own.lower() in side.meaning.function_words
    if not own.translate(_WORD_MARKS).isalpha() or (len(own) == 1 and not is_small):  # "X" and "x".
        return False
    if written.islower() or written.isupper() or written.istitle():
        return True
    if own[1:] != other[1:]:  # "US" and "us", "myVar" and "myvar".
        return False
    if is_small or _opens(side, i) or not has_entry(own.lower(), None, side.language.code):
        return True
    # "Turkey" is another word than "turkey", but a word of a longer name may go either way.
    after = i + 1 + (side.tokens[i + 1 : i + 2] == [side.language.grammar.of_word])
    for k in (i - 1, after):
        if k < len(side.parse) and side.tokens[k].isalnum() and not side.parse[k].text.islower():
            compound = "_".join(side.tokens[min(i, k) : max(i, k) + 1])
            is_known = has_entry(compound, None, side.language.code)  # "White House".
            if not (is_known if own.istitle() else _opens(side, k) and side.parse[k].tag != "NNP"):
                return True
    return False


def _opens(side: Side, i: int) -> bool:
    return i <= 0 or side.tokens[i - 1] in '.!?:"' or not any(map(str.isalnum, side.tokens[:i]))
