"""Helpers that several test files share."""

from castlist.book.reading import book_from_text

PROSE = "The tide came in over the flats, and nobody on the quay thought it worth a remark."


def book_of(text):
    return book_from_text(text)


def prose(sentences=20):
    return " ".join([PROSE] * sentences)


def owner(result, alias):
    """The character who is most often called by the alias, or None."""
    bearers = [character for character in result.characters if alias in character.aliases]
    return max(bearers, key=lambda character: character.aliases[alias], default=None)


def snapshot(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}
