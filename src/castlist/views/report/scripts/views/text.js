// The book itself, a chapter at a time, with names marked and speakers in the margin.

const LONGEST_PAGE = 40_000; // characters; a longer chapter takes several

const pages = chapters.flatMap((chapter) => {
  const own = [];
  const size = (chapter.end - chapter.start) / Math.ceil((chapter.end - chapter.start) / LONGEST_PAGE);
  for (let start = chapter.start; start < chapter.end; start = own.at(-1).end + 2) {
    const cut = text.indexOf("\n\n", start + size);
    own.push({ chapter, start, end: cut < 0 ? chapter.end : Math.min(cut, chapter.end) });
  }
  return own;
});

function textPage() {
  const at = routeNumber("at", 0, known.end - 1, 0);
  const index = firstAfter(pages, at);
  const page = pages[index];
  const highlight = route.to && { start: at, end: routeNumber("to", at, known.end, at) };
  const turn = (other, label, rel) =>
    other && isRead(other) ? link({ view: "text", at: other.start }, { class: "pill", rel }, label) : html("span");
  const turns = () => [turn(pages[index - 1], "← Back", "prev"), turn(pages[index + 1], "On →", "next")];
  const options = chapters.slice(0, known.limit + 1).map((chapter) => [chapter.start, chapterName(chapter)]);
  const [back, on] = turns();
  const paragraphs = [];
  let start = page.start;
  for (const { length } of text.slice(page.start, page.end).split("\n\n")) {
    const span = { start, end: start + length };
    if (start > page.chapter.start || textOf(span) !== page.chapter.heading)
      paragraphs.push(paragraph(span, highlight));
    start += length + 2;
  }
  return html(
    "article",
    { class: "reader" },
    html(
      "div",
      { class: "controls" },
      back,
      picker("Chapter", options, page.chapter.start, (offset) => choose({ at: offset, to: null })),
      on,
    ),
    heading(page.chapter.title, page.start > page.chapter.start && ", continued"),
    paragraphs,
    html("div", { class: "controls" }, turns()),
  );
}

function paragraph(span, highlight) {
  const spoken = overlapping(quotes, span).filter((quote) => known.person(quote.rank));
  const speakers = [...grouped(spoken, (quote) => known.person(quote.rank))].map(([person, own]) => {
    const isImplied = own.every((quote) => quote.isImplied);
    return html("span", { title: isImplied && "Inferred from the conversation" }, nameLink(person), isImplied && "?");
  });
  const margin = speakers.length > 0 && html("span", { class: "speakers" }, speakers);
  return html("p", {}, margin, markedText(span, { highlight, isLinked: true }));
}
