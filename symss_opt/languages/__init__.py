"""What belongs to one language, in a folder for each: mostly lists of words."""


def words(text: str) -> frozenset[str]:
    """Make a set of the words of a string."""
    return frozenset(text.split())
