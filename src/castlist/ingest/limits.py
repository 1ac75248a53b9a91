"""How large and how deep a book may be. Ten million words are about 60 MB of text."""

from castlist.errors import CastlistError

MOST_BYTES = 300_000_000  # of a file, of what it unpacks to, and of a series' text
MOST_ARCHIVE_ENTRIES = 100_000
MOST_PDF_PAGES = 100_000
DEEPEST_HTML = 2000
DEEPEST_MARKDOWN = 100


def check_limit(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise CastlistError(f"it is past the limit of {limit:,} {what}. Save the story alone as plain text.")
