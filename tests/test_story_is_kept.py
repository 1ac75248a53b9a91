"""A title, a class or a bracket is not enough to drop story."""

import pytest
from book_files import epub_members, zipped
from reading import SCENE, TITLES, html_chapters, left_out, paragraphs, tagged, text_chapters, titles_of
from support import PROSE, book_of, prose

MATTER = ["The End", "The Note", "Notes", "Introduction", "The Appendix", "Dedication", "Contents", "The Author"]


@pytest.mark.parametrize("title", MATTER)
@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("suffix", ["html", "txt"])
def test_a_chapter_that_is_called_as_matter_is(read, title, place, suffix):
    titles = [*TITLES[:place], title, *TITLES[place:]]
    book = read(f"book.{suffix}", "".join(html_chapters(titles)) if suffix == "html" else text_chapters(titles))
    assert (titles_of(book), paragraphs(book)) == (titles, SCENE * 4)


@pytest.mark.parametrize("title", MATTER[:4])
def test_such_a_chapter_needs_no_dialogue(read, title):
    titles = [title, *TITLES, title]
    assert titles_of(read("book.html", "".join(html_chapters(titles, [prose(3)])))) == titles


def test_a_chapter_that_is_called_as_a_teaser_is(read):
    titles = [*TITLES, *TITLES, "Sneak Preview", "The Hall", "The Stairs"]
    assert titles_of(read("book.html", "".join(html_chapters(titles, SCENE * 3)))) == titles
    assert titles_of(book_of(text_chapters(titles, SCENE * 3))) == titles
    numbered = [f"Chapter {n}\n\n{title}" for n, title in enumerate([*TITLES, "A Sneak Peek"], 1)]
    assert paragraphs(book_of(text_chapters(numbered))) == SCENE * 4


@pytest.mark.parametrize("front", ["Dedication", "Epigraph", "Acknowledgments", "Preface"])
@pytest.mark.parametrize("mark", ["", "# "])
def test_a_prologue_by_another_name_after_front_matter(read, front, mark):
    titles = ["Ten Years Earlier", "Chapter 1", "Chapter 2"]
    text = f"{mark}{front}\n\nTo my aunt, who lent me the boat.\n\n" + text_chapters([mark + each for each in titles])
    book = read("book.md" if mark else "book.txt", text)
    assert (titles_of(book), paragraphs(book)) == (titles, SCENE * 3)
    assert left_out(book) == {"front matter": f"{front} To my aunt, who lent me the"}


def test_untitled_story_after_a_dedication():
    book = book_of(text_chapters(["Dedication\n\nTo my aunt, who lent me the boat.", "Chapter 1", "Chapter 2"]))
    assert paragraphs(book) == SCENE * 3


@pytest.mark.parametrize("title", ["Epilogue", "Next Spring", None])
def test_story_after_the_end(title):
    book = book_of(text_chapters() + text_chapters(["THE END" + (f"\n\n{title}" if title else "")]))
    assert [each for each in paragraphs(book) if each != "THE END"] == SCENE * 4
    assert titles_of(book)[-1] == (title or "Chapter 3")


@pytest.mark.parametrize("line", ["NOTES", "INDEX", "CONTENTS", "Appendix", "COMING SOON"])
def test_a_line_in_the_last_chapter_does_not_end_it(line):
    assert paragraphs(book_of(text_chapters() + text_chapters([line]))) == [*SCENE * 3, line, *SCENE]


def test_a_story_may_open_with_what_looks_like_a_title_page():
    for opening in (["“No.”"], ["Ada: ready yet", "Tom: nearly"], [f"The din produced by the mill was great. {PROSE}"]):
        assert paragraphs(book_of("\n\n".join([*opening, *SCENE]))) == [*opening, *SCENE]


def test_prose_under_a_parts_heading():
    book = book_of(f"PART ONE\n\n{text_chapters()}PART TWO\n\nTHE FLOOD\n\n{PROSE}\n\n{text_chapters()}")
    assert paragraphs(book) == [*SCENE * 3, PROSE, *SCENE * 3]


@pytest.mark.parametrize("name", ["pagebreak", "pagenum", "index", "cover", "toc", "caption", "dedication", "footnote"])
def test_a_class_does_not_drop_a_chapter(read, name):
    book = read("book.html", tagged(html_chapters(), f'div class="chapter {name}"'))
    assert (titles_of(book), paragraphs(book)) == (TITLES, SCENE * 3)


def test_a_class_does_not_drop_a_paragraph(read):
    assert paragraphs(read("book.html", tagged(SCENE) + tagged([prose(3)], 'p class="cover"'))) == [*SCENE, prose(3)]


def test_a_page_break_on_a_heading_or_a_paragraph(read):
    page = "".join(html_chapters()).replace("<h2>", '<h2 class="pagebreak">')
    book = read("book.html", page.replace("<p>", '<p epub:type="pagebreak"><span role="doc-pagebreak">xi</span>'))
    assert (titles_of(book), paragraphs(book)) == (TITLES, SCENE * 3)


def test_a_prologue_and_an_epilogue_that_are_filed_as_matter(read):
    first, middle, last = html_chapters(["Prologue", "Chapter 1", "Epilogue"], [PROSE])
    bodies = [tagged([first], 'div epub:type="frontmatter"'), middle, tagged([last], 'div epub:type="backmatter"')]
    assert titles_of(read("book.epub", zipped(epub_members(bodies)))) == ["Prologue", "Chapter 1", "Epilogue"]


def test_links_that_are_story(read):
    chapters = (
        f'<p><a href="#top">Chapter {n}</a></p><p>We sailed in <a href="y">1850</a>.</p>{tagged(SCENE)}' for n in "12"
    )
    book = read("book.html", f'{"".join(chapters)}<p><a href="z">{PROSE}</a></p><p>So.</p><p><a href="n">Next</a></p>')
    assert paragraphs(book) == ["We sailed in 1850.", *SCENE] * 2 + [PROSE, "So."]


def test_cdata(read):
    scene = [*SCENE, "The sign said <Keep off> & no more."]
    bodies = html_chapters(scene=[f"<![CDATA[{each}]]>" for each in scene])
    assert paragraphs(read("book.epub", zipped(epub_members(bodies)))) == scene * 3


def test_words_and_numbers_in_brackets():
    added = [
        "Her luck went from [1] to [2], and she took [Picture Lock] and [Footnote Finder].",
        "[2] eels were put in the bag.",
        "[7] Run for the wall.",
        "“[4] is the number of the house,” said Ada.",
    ]
    assert paragraphs(book_of("\n\n".join([*SCENE, *added]))) == [*SCENE, *added]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<p><img alt="W"/>e went home.</p>', "We went home."),
        ('<div><img alt="“W"/></div><p>E went home.”</p>', "“WE went home.”"),
        ('<p><img alt="W"/>We went home.</p>', "We went home."),
        ('<p><img alt="W"/><span style="display:none">W</span>e went home.</p>', "We went home."),
        ('<p><img alt="I"/> am at home.</p>', "I am at home."),
        ('<p><img alt="A boat"/>We went home.</p>', "We went home."),
    ],
)
def test_an_initial_set_as_a_picture(read, markup, text):
    assert paragraphs(read("book.html", tagged(SCENE) + markup)) == [*SCENE, text]


def test_a_very_short_story_keeps_its_chapters_and_messages(read):
    first, second = ["I wait for Tom.", "Tom: on my way", "Ada: you said that"], ["I run.", '"Late," she says.']
    text = text_chapters(["# Chapter 1: Ada"], first) + text_chapters(["# Chapter 2: Tom"], second)
    book = read("book.md", text)
    assert (titles_of(book), paragraphs(book)) == (["Chapter 1: Ada", "Chapter 2: Tom"], first + second)


@pytest.mark.parametrize("heading", ["==== PROLOGUE ====", "* Prelude *", "The Prologue"])
def test_a_prologue_in_ornaments_after_a_long_foreword(heading):
    foreword = "Foreword\n\n" + "This novel owes much to its first readers, who saw the book grow.\n\n" * 40
    book = book_of(foreword + text_chapters([heading, "Chapter 1", "Chapter 2"]))
    assert paragraphs(book) == SCENE * 3


@pytest.mark.parametrize("title", ["Note to Self", "Acknowledgment", "Praise", "Fin", "End to End", "About Turn"])
def test_a_chapter_without_speech_keeps_a_title_like_that_of_matter(read, title):
    titles = [title, "The Lock", title]
    assert titles_of(read("book.html", "".join(html_chapters(titles, [PROSE])))) == titles


@pytest.mark.parametrize("title", ["Thanks", "Dear Reader", "Dedication"])
@pytest.mark.parametrize("others", [TITLES, ["Chapter 1", "Chapter 2", "Chapter 3"]])
def test_a_last_chapter_without_dialogue_that_goes_on_with_the_cast(read, title, others):
    last = f"{prose(4)} In the end Ada gave the punt her mother's name."
    book = read("book.html", "".join(html_chapters(others) + html_chapters([title], [last])))
    assert [each for each in paragraphs(book) if each != title] == [*SCENE * 3, last]


@pytest.mark.parametrize("heading", ["<h2>4. Dedication</h2>", "<h2>4</h2><h3>Dedication</h3>"])
def test_a_dedication_that_goes_on_with_the_numbering(read, heading):
    book = read("book.html", "".join(html_chapters(["1", "2", "3"])) + heading + tagged([prose(4)]))
    assert (len(book.chapters), paragraphs(book)[-1]) == (4, prose(4))


def test_a_real_dedication_at_the_end(read):
    page = html_chapters(["Dedication"], [f"For the real Ada, who lent me the boat. {prose(4)}"])
    assert paragraphs(read("book.html", "".join(html_chapters() + page))) == SCENE * 3
