"""Put a large first letter back on its word."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace

from castlist.ingest.formats.printed_lines import Line

_CAPITAL = re.compile(r"""(["'“‘]?[A-Z])(?: *(\S.*))?""")
_LEAST_GROWTH = 1.6  # over the type of the text


def join_drop_capitals(page: Sequence[Line], size: float, words: Container[str]) -> list[Line]:
    """`words` are those of the book, in lower case."""
    lines = list(page)
    for capital in page:
        match = _CAPITAL.fullmatch(capital.text) if capital.initial_size > _LEAST_GROWTH * size else None
        if match is None or (match[2] and capital.size > _LEAST_GROWTH * size) or capital not in lines:
            continue
        beside = [line for line in lines if line is not capital and _is_beside(line, capital)]
        first = capital if match[2] else max(beside, key=lambda line: line.top, default=None)
        if first is None:
            continue
        text = _joined(match[1], match[2] or first.text, words)
        mended = {line: replace(line, left=capital.left) for line in beside}
        mended[first] = replace(first, text=text, left=capital.left, top=first.bottom if match[2] else first.top)
        lines = [mended.get(line, line) for line in lines if line is first or line is not capital]
    return lines


def _is_beside(line: Line, capital: Line) -> bool:
    is_level = capital.top - line.size / 2 < line.top < capital.top + capital.initial_size - line.size / 2
    return is_level and 0 < line.left - capital.left < 1.5 * capital.initial_size


def _joined(letter: str, rest: str, words: Container[str]) -> str:
    """The letters A, I and O may be words by themselves."""
    start = re.split(r"\W", rest, maxsplit=1)[0].lower()
    stands_alone = letter[-1] in "AIO" and start in words and letter[-1].lower() + start not in words
    return f"{letter} {rest}" if stands_alone else letter + rest
