"""A scene, and ways to look at a book, for the tests of reading."""

from support import prose

SCENE = [
    f"{prose(4)} Ada Lorne came down to look at it.",
    "“Is the punt still there?” asked Ada.",
    "“It was there at noon,” said her uncle. “I tied it up myself, and I saw to the knot.”",
    "“Then it is gone.”",
    f"{prose(5)} They walked home by the sea wall.",
]
TITLES = ["The Key", "The Lock", "The Door"]


def paragraphs(book):
    return [book.text[start:end] for start, end in book.paragraphs]


def titles_of(book):
    return [chapter.title for chapter in book.chapters]


def left_out(book):
    """The first words of what was left out for each reason."""
    return {str(each.reason): each.opening for each in reversed(book.omissions)}


def tagged(lines, tag="p"):
    return "".join(f"<{tag}>{line}</{tag.split()[0]}>" for line in lines)


def html_chapters(titles=TITLES, scene=SCENE):
    return [f"<h2>{title}</h2>{tagged(scene)}" for title in titles]


def text_chapters(titles=("Chapter 1", "Chapter 2", "Chapter 3"), scene=SCENE):
    return "".join(f"{block}\n\n" for title in titles for block in (title, *scene))
