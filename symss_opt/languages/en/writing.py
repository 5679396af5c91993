"""How English is written."""

import re

from symss_opt.languages import words
from symss_opt.languages.language import Writing

_SMALL_WORDS = words("a an and as at but by for from in into nor of on or the to v vs with")
_PARTED = re.compile(
    r"""
    [ ](?= n['’]t\b | ['’](?:s|re|ve|ll|d|m)\b(?!['’]) )  # do n't, John 's
    | (?<=s)[ ](?=['’][ ])                                # the dogs ' bones
    """,
    re.IGNORECASE | re.VERBOSE,
)

WRITING = Writing(
    telling_words=words(
        """the of and to with that this these those is are were be been has have had it its he she
        they we you his her their for from at by not but or which who what would can could my"""
    ),
    small_words=_SMALL_WORDS,
    open_ends=_SMALL_WORDS | words("is are was were be has have had that than not my your his"),
    names_of_tags=(" tag", " element"),
    joins=((_PARTED, ""),),
    hints=((re.compile(r"\bi\b(?!\.\w)"), "I"),),
)
