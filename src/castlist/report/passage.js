// Passages of the book, with the characters' names marked.
"use strict";

const PASSAGE_MARGIN = 450;

function markedText(span) {
  const nodes = [];
  let at = span.start;
  for (const mention of within(mentions, span)) {
    const name = element("span", { className: "name", title: mention.character.name }, textOf(mention));
    nodes.push(textOf({ start: at, end: mention.start }), inColour(mention.character, name));
    at = mention.end;
  }
  return [...nodes, textOf({ start: at, end: span.end })];
}

function placeOf(span) {
  const chapter = chapterAt(span.start);
  const book = story.books.length > 1 && `Book ${chapter.book + 1} of the series`;
  return [book, chapter.part, chapter.title].filter(Boolean).join(" · ");
}

function openPassage(span) {
  const chapter = chapterAt(span.start);
  const start = Math.max(chapter.start, letters.lastIndexOf(" ", Math.max(0, span.start - PASSAGE_MARGIN)) + 1);
  const space = letters.indexOf(" ", span.end + PASSAGE_MARGIN);
  const end = space < 0 ? chapter.end : Math.min(chapter.end, space);
  const dialog = document.querySelector("dialog");
  dialog.querySelector("h3").textContent = placeOf(span);
  dialog.querySelector(".passage").replaceChildren(
    start > chapter.start ? "… " : "",
    ...markedText({ start, end: span.start }),
    element("mark", {}, ...markedText(span)),
    ...markedText({ start: span.end, end }),
    end < chapter.end ? " …" : "",
  );
  dialog.showModal();
}

function openFirstMention(character, slice) {
  const mention = character.spans.find((span) => span.start >= slice.start && span.start < slice.end);
  if (mention) openPassage(mention);
}

document.querySelector("dialog").onclick = (event) => {
  const box = event.currentTarget.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (x < box.left || x > box.right || y < box.top || y > box.bottom) event.currentTarget.close();
};
