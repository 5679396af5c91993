"""Text from files and profiles, made safe for a terminal."""


def printable(text: str) -> str:
    """Blank out control characters, so that a text can neither drive a terminal nor add lines."""
    return "".join(character if character.isprintable() else " " for character in text)


def printable_lines(text: str) -> str:
    """Do the same to a finished page of text, whose line ends are ours."""
    return "\n".join(map(printable, text.split("\n")))
