"""The fields of a record: what JSON, or a list such as "host=a port=80", gives each key."""

import re

from symss_opt.features.values.value import Value

_FIELD = re.compile(
    r"""
    "(?P<quoted>[^"]{1,80})": \s? (?P<item> "[^"]*" | [-\w.]+ ) (?=[,}]|$)
    | \b(?P<bare>[^\W\d][\w.]{0,80}) \s=\s (?P<setting> "[^"]*" | [-\w./:]*\w )
      (?= \.?$ | [,;&)] | \s[\w.]+\s=\s )
    """,
    re.VERBOSE,
)


def read_fields(text: str) -> list[Value]:
    """List the fields of a cleaned text. Each has its key for a dimension.

    A field may hold other values, so these are not among the readers that share a text out.
    """
    return [
        Value("field", found[part].strip('"'), found["quoted"] or found["bare"], found.span(part))
        for found in (_FIELD.finditer(text) if '":' in text or "=" in text else ())
        for part in ["item" if found["item"] else "setting"]
    ]
