"""What a book's file holds that the text does not."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    FRONT_MATTER = "front matter"
    LICENCE = "licence"  # Project Gutenberg's header and footer
    HEADING = "heading"  # of a part, and lines such as "The End"
    NAVIGATION = "navigation"  # links, lines of a table of contents, running heads
    BACK_MATTER = "back matter"
    TEASER = "teaser"
    NOTE = "note"
    CAPTION = "caption"
    HIDDEN = "hidden text"
    TEXT_BOX = "text box"
    SIDE_PAGE = "side page"  # of an EPUB: outside its reading order, or in a format that has no text


@dataclass(frozen=True)
class Omission:
    """A stretch that was left out."""

    book: int  # its index in a series
    reason: Reason
    words: int
    start: int  # the offset at which it would have stood; inside a paragraph, that of the next
    opening: str  # its first few words
