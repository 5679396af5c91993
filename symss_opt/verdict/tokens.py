"""The tokens of one side of a claim, less those that never count."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from symss_opt.features.aligned.nodes import Node, Side
from symss_opt.verdict.forms import form_of

#: Tokens that stand together in both texts.
Segment = list[int]

FINITE = ("VBZ", "VBP", "VBD", "MD")
_DASHES = frozenset({"-", "–", "—", "--"})
_STOPS = frozenset({".", "!", "...", ",", ";", ":"}) | _DASHES
_CALL = re.compile(r"(?:(?<=\w)|(?<== ))[(\[][^()\[\]]*[)\]]")
_LONGEST_PHRASE = 4
_YEARS = range(1000, 2200)
#: How many tokens after a preposition its noun may stand.
_FAR = 20


class Tokens:
    """The tokens that count, in order, and what has become of them.

    Attributes
    ----------
    kept : list of int
    forms : dict of int to str
        Two tokens with one form are the same word. The last of a fixed phrase stands for it.
    partners : dict of int to int
    refused : set of int
        The words that the other text has in another use.
    pauses, seams : set of int
        The tokens before which a stop, or a word that shows a link, has been passed over.
    """

    def __init__(self, side: Side) -> None:
        self.side = side
        self.nodes = {node.word.token: node for node in side.nodes}
        self.forms: dict[int, str] = {}
        self.partners: dict[int, int] = {}
        self.refused: set[int] = set()
        self.pauses: set[int] = set()
        self.seams: set[int] = set()
        self._has_paired_quotes = side.tokens.count('"') % 2 == 0
        # In the brackets of "f(a, b)" every token counts.
        calls = _in_calls(side.source.written)
        i, is_paused = 0, False
        while i < len(side.tokens):
            is_prose = side.parse[i].start not in calls
            if is_prose and self._is_pause(i):
                is_paused |= bool(self.forms) and not self._is_hyphen(i)
            elif not (is_prose and self._is_void(i)):
                i, form = self._phrase(i)
                self.forms[i] = "-" if form in _DASHES else form
                self.pauses |= {i} if is_paused else set()
                is_paused = False
            i += 1
        self.kept, self._all = list(self.forms), list(self.forms)

    def left_over(self) -> list[int]:
        """List the tokens that are not accounted for."""
        return [i for i in self.kept if i not in self.partners]

    def is_verb(self, i: int) -> bool:
        """Say whether a token is the verb of a clause."""
        return i in self.nodes and self.nodes[i].word.role == "verb"

    def beside(self, i: int) -> tuple[int, int]:
        """Give the tokens that count before and after one; -1 at an end."""
        at = bisect_left(self._all, i)
        return self._all[at - 1] if at else -1, [*self._all[at + 1 : at + 2], -1][0]

    def drop(self, dropped: set[int]) -> None:
        """Pass over some tokens. A pause or a seam before one goes to the next."""
        if not dropped:
            return
        for i, after in pairwise(self.kept):
            for marked in (self.pauses, self.seams) if i in dropped else ():
                marked |= {after} if i in marked else set()
        self.kept = [i for i in self.kept if i not in dropped]

    def objects_of(self, i: int) -> Iterator[Node]:
        """Yield the word that a preposition governs, if there is one."""
        for k, token in enumerate(self.side.parse[i + 1 : i + _FAR], i + 1):
            if token.head == i and token.dep == "pobj" and k in self.nodes:
                yield self.nodes[k]

    def _word(self, i: int) -> str:
        return self.side.tokens[i] if 0 <= i < len(self.side.tokens) else ""

    def _phrase(self, start: int) -> tuple[int, str]:
        """Give the last token of the fixed phrase or the word at a token, and its form."""
        side = self.side
        for last in range(min(start + _LONGEST_PHRASE, len(side.tokens)) - 1, start - 1, -1):
            phrase = " ".join(side.tokens[start : last + 1])
            is_money = self._word(last + 1) in side.language.grammar.currencies
            after = self.nodes.get(last + 1 + is_money)
            if phrase in side.meaning.comparisons and after and after.kind == "number":
                return last, side.meaning.comparisons[phrase]
            if last > start and phrase in side.language.harmless.equivalents:
                return last, side.language.harmless.equivalents[phrase]
        form, harmless = form_of(side, start), side.language.harmless
        is_named = any(noun.kind == "name" and not is_date(noun) for noun in self.objects_of(start))
        return start, harmless.before_names.get(form, form) if is_named else form

    def _is_void(self, i: int) -> bool:
        """Recognise an article, a "located", or a mark of a quotation, which is compared apart."""
        side, word, after = self.side, self._word(i), self._word(i + 1)
        if word == '"':
            return self._has_paired_quotes
        if word in side.language.harmless.placing_words:
            has_doer = any(
                t.dep in ("dobj", "agent") and t.head == i for t in side.parse[i : i + _FAR]
            )
            return not has_doer
        # "There is a cat" says what the caption "a cat" does.
        for k in (i - 1, i):
            if k >= 0 and side.parse[k].dep == "expl" and is_present_copula(side, k + 1):
                return not any(token.dep == "aux" for token in side.parse[max(k - 1, 0) : k])
        if word not in side.meaning.articles or side.parse[i].tag != "DT":
            return False
        opens_phrase = i + 1 in self.nodes or after in ('"', *side.language.grammar.currencies)
        return opens_phrase and after not in side.language.harmless.articled_words

    def _is_pause(self, i: int) -> bool:
        """Tell a mark of prose from those of "5!", "x - y" and "No, thanks"."""
        word, before, after = self._word(i), self._word(i - 1), self._word(i + 1)
        if word not in _STOPS or not before or word == before == ",":
            return False
        if word in _DASHES:
            is_minus = any(map(self.side.language.numerals.could_start, (before, after)))
            is_dash = before[1:].isalpha() and after[:1].isalpha() and not is_minus
            return self._is_hyphen(i) or is_dash
        if word == "!" and before not in _STOPS and len(before) <= 1 + before.isdigit():
            return False
        if after[:1].isalnum() and self.side.parse[i].end == self.side.parse[i + 1].start:
            return False
        return not (after and form_of(self.side, i - 1) in self.side.language.grammar.negators)

    def _is_hyphen(self, i: int) -> bool:
        near = self.side.parse[i - 1 : i + 2]
        is_tight = len(near) == 3 and all(x.end == y.start for x, y in pairwise(near))
        return is_tight and self._word(i) == "-" and self._word(i + 1)[1:].isalpha()


@lru_cache(maxsize=2)
def _in_calls(written: str) -> frozenset[int]:
    """List the characters in the brackets of calls, once for all the claims of a text."""
    return frozenset(at for call in _CALL.finditer(written) for at in range(*call.span()))


def is_date(node: Node) -> bool:
    """Recognise a word of a date or of a time of day, and a year."""
    is_year = node.text.isdecimal() and len(node.text) == 4 and int(node.text) in _YEARS
    is_dated = node.value is not None and node.value.kind in ("date", "weekday", "time")
    return is_dated or (is_year and node.value is not None and node.value.kind == "number")


def is_present_copula(side: Side, i: int) -> bool:
    """Recognise "is" and "are"."""
    copulas = side.language.grammar.copulas
    return any(t.lemma in copulas and t.tag in ("VBZ", "VBP") for t in side.parse[i : i + 1])


def segments_of(a: Tokens, b: Tokens) -> list[Segment]:
    """Cut the first text wherever the second does not go on alike. All tokens have partners."""
    following = dict(pairwise(b.kept))
    segments: list[Segment] = []
    for i in a.kept:
        if segments and following.get(a.partners[segments[-1][-1]]) == a.partners[i]:
            segments[-1].append(i)
        else:
            segments.append([i])
    return segments
