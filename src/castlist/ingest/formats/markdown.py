"""Markdown, by way of HTML."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from castlist.ingest.document import Document
from castlist.ingest.formats.html import parse_html
from castlist.ingest.formats.text import decode
from castlist.ingest.gutenberg import header_field
from castlist.ingest.limits import DEEPEST_MARKDOWN, check_limit
from castlist.ingest.notes import MARKDOWN_NOTE
from castlist.ingest.wrapping import ends_sentence

_FRONT_MATTER = re.compile(r"\A---\r?\n(\w+:.*?)\n(?:---|\.\.\.)\s*\n", re.S)
# Pandoc's inline note, Obsidian's comment and CriticMarkup's, each on one line.
_ASIDE = re.compile(r"\^\[([^\[\]\n]{1,2000})\]|%%([^%\n]{1,2000})%%|\{>>([^{}\n]{1,2000})<<\}")
# Pandoc's fences, page breaks and attributes of headings.
_LAYOUT = re.compile(
    r"^(?::{3,} *(?:\{.*\}|[\w-]+)?|\\(?:newpage|pagebreak|clearpage)|(#.*) \{[#.-][^{}\n]*\}) *\r?$", re.M
)
_NOTE = '<span role="doc-footnote">{}</span>'
_MARKUP = re.compile(r"[*\[<&\\]")
_LINE_END = re.compile(r"(?:<br ?/?>)?\n(?![^<>]{0,500}>)")  # but not inside a tag
_INNER_STOP = re.compile(r"""[a-z]{3}[.!?]["”]? ["“]?[A-Z]""")
_PIECE = re.compile(r".{1,4000}(?:[.!?] |\Z)|.{1,4000}", re.S)
# In a novel an indent starts a paragraph, "4. Title" is a heading and a backtick is a quotation mark.
_NOT_IN_NOVELS = ["code", "list", "backticks", "reference"]
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": DEEPEST_MARKDOWN + 2}).disable([*_NOT_IN_NOVELS, "inline"])
_INLINE = MarkdownIt("commonmark").disable(_NOT_IN_NOVELS)


def read_markdown(data: bytes) -> Document:
    source = decode(data)
    front = _FRONT_MATTER.match(source)
    body = _LAYOUT.sub(r"\1", source[front.end() if front else 0 :])
    body = _ASIDE.sub(_NOTE.format(r"\1\2\3"), body)
    tokens = _BLOCKS.parse(body)
    in_notes = set(_later_paragraphs_of_notes(tokens, re.split(r"\r\n?|\n", body))) if "[^" in body else set()
    line_end = " " if _has_a_sentence_a_line([token.content for token in tokens if token.type == "inline"]) else "<br>"
    markup = []
    for index, token in enumerate(tokens):
        check_limit(token.level, DEEPEST_MARKDOWN, "levels of nesting")
        if token.type == "inline":
            text = _LINE_END.sub(line_end, _inline(token.content))
            markup.append(_NOTE.format(text) if index in in_notes else text)
        elif token.type == "html_block":
            markup.append(token.content)
        elif token.type == "fence":
            markup.append(f"<pre>{escape(token.content)}</pre>")
        else:
            markup.append(f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>")
    fields = front[1] if front else ""
    title, author = ((header_field(name, fields) or "").strip("\"'") or None for name in ("title", "author"))
    return replace(parse_html("".join(markup)).document(), title=title, author=author)


def _later_paragraphs_of_notes(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[int]:
    """A footnote goes on while its paragraphs are indented, unless those of the story are too."""
    is_in_note = story_is_indented = False
    for index, token in enumerate(tokens):
        if token.type != "inline" or not token.map:
            continue
        is_indented = lines[token.map[0]].startswith(("    ", "\t"))
        if MARKDOWN_NOTE.match(token.content):
            is_in_note = not story_is_indented
        elif is_in_note and is_indented:
            yield index
        else:
            is_in_note, story_is_indented = False, is_indented


def _has_a_sentence_a_line(paragraphs: Sequence[str]) -> bool:
    """Whether the writer starts a line for each sentence, and parts the paragraphs with blank lines."""
    lines = [line for paragraph in paragraphs for line in paragraph.split("\n")]
    with_several = sum(_INNER_STOP.search(line) is not None for line in lines)
    texts = [paragraph for paragraph in paragraphs if ends_sentence(paragraph)]
    return len(texts) >= 10 and len(lines) < 6 * len(texts) and with_several < 0.03 * len(lines)


def _inline(text: str) -> str:
    """The inline parser is slow, and slower the longer its input, so it sees only pieces that need it."""
    return "".join(_INLINE.renderInline(piece) if _MARKUP.search(piece) else piece for piece in _PIECE.findall(text))
