"""Texts that are nothing but a record, whose keys may come in any order."""

import json
import re

#: It ends at a mark, or where a sentence seems to start.
_VALUE = r"""[^\s:;,="'{}](?:(?! [A-Z][a-z]+ [a-z])[^:;,="'{}<\n.!?]|\.\d)*"""
_FIELD = re.compile(
    rf"([^\W\d][\w.]*)(?:=([\w./:-]*\w)(?:[,;&] ?| |$)|(?:: | = )({_VALUE})(?:[,;] |$))"
)
#: Several fields in a row, within which a colon starts no sentence.
FIELDS = re.compile(rf"\b(?:\w{{1,40}}: {_VALUE}[,;] )+\w{{1,40}}: {_VALUE}")


def record_of(text: str) -> str | None:
    """Give one form to JSON, and one to "a=1 b=2" and "a: 1; b: 2"; None to any other text."""
    if text.startswith("{"):
        try:
            return repr(json.loads(text, object_pairs_hook=_by_key, parse_float=str.encode))
        except (ValueError, RecursionError):
            return None
    fields, done = [], 0
    while found := _FIELD.match(text, done):
        fields.append((found[1], found[2] or found[3]))
        done = found.end()
    # In "a=b b=c" the order counts.
    is_code = not {key for key, _ in fields}.isdisjoint(value for _, value in fields)
    return None if done < len(text) or is_code else repr(_by_key(fields))


def _by_key(fields: list[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted(fields, key=lambda field: field[0]))
