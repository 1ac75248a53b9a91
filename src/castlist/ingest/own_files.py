"""Tell castlist's own files from books, by their content: users rename them, and a novel may have any name."""

import re
from pathlib import Path

_HEAD = 1 << 14  # bytes
_PAGE = "· castlist</title>".encode()
_LEADING_MARK = b"\xef\xbb\xbf\xfe\xff"  # the bytes of the byte-order marks
_CORRECTION = re.compile(
    rb"(?:merge|rename|gender|relation|narrator|mention|speaker)\b.*(?:>|\xe2\x86\x92)"
    rb"|(?:split|add|ignore|narrator) *:.{1,60}?(?:#|$)",
    re.I,
)


def is_own_file(path: Path) -> bool:
    """Whether it is a report, a batch's index, a review or a corrections file."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD)
    except OSError:  # The reader of books will name the cause.
        return False
    if head.lstrip().lower().startswith(b"<!doctype html"):
        return _PAGE in head
    in_ascii = head.replace(b"\0", b"").lstrip(_LEADING_MARK)  # The words that count are the same in any encoding.
    lines = [line.strip() for line in in_ascii.splitlines() if line.strip()]
    orders = [line for line in lines if not line.startswith(b"#")]
    is_named_so = path.stem.lower().startswith("correction")
    if not orders:
        return is_named_so or (bool(lines) and path.suffix.lower() == ".txt")
    count = sum(bool(_CORRECTION.match(line)) for line in orders)
    return count > (0 if is_named_so else len(orders) / 2)
