// The saved analysis and its text, which never change.

const story = JSON.parse(document.getElementById("story").textContent);
const { chapters } = story;
chapters.forEach((chapter, index) => (chapter.index = index));

// Offsets count code points, so each that takes two units of a string is held by a stand-in of one.
// What a report without the full text leaves out is filled with NULs, which no cleaned text has.
const wideLetters = new Map();
const text = story.pieces
  .reduce((so, [start, piece]) => so.padEnd(start, "\0") + narrowed(piece, start), "")
  .padEnd(chapters.at(-1).end, "\0");

function narrowed(piece, start) {
  let earlier = 0;
  return piece.replace(/[\ud800-\udbff][\udc00-\udfff]/g, (letter, at) => {
    wideLetters.set(start + at - earlier++, letter);
    return "\uffff";
  });
}

function textOf({ start, end }) {
  const widened = (letter, at) => wideLetters.get(start + at) ?? letter;
  return text
    .slice(start, end)
    .replace(/\uffff/g, widened)
    .replace(/\0+/g, "…");
}

const isQuoted = (span) => text[span.start] !== "\0";

// The index of the first of the ordered spans that ends after the offset.
function firstAfter(spans, offset) {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function overlapping(spans, { start, end }) {
  const last = firstAfter(spans, end);
  return spans.slice(firstAfter(spans, start), spans[last]?.start < end ? last + 1 : last);
}

const chapterAt = (offset) => chapters[firstAfter(chapters, offset)] ?? chapters.at(-1);

function chapterName({ label, title }) {
  const unit = label.split(", ").at(-1);
  if (title.startsWith(unit)) return label + title.slice(unit.length);
  const rest = title.replace(new RegExp(`^${unit.match(/\w*$/)[0]}\\b\\W*`), "");
  return rest ? `${label}: ${rest}` : label;
}

function placeOf(span) {
  const [first, last] = [chapterAt(span.start), chapterAt(span.end - 1)];
  return first === last ? chapterName(first) : `${first.label} to ${last.label}`;
}

const mentions = story.mentions.map(([start, end, rank, alias]) => {
  return { start, end, rank, alias: story.characters[rank].aliases[alias], isCounted: alias !== -1, person: null };
});
const quotes = story.quotes.map(([start, end, rank, to, isImplied, kind]) => {
  return { start, end, rank, to, isImplied, verb: story.quoteVerbs[kind] };
});
const talks = story.interactions.map(([a, b, chapter, value, start, end]) => ({ a, b, chapter, value, start, end }));
const tones = story.tones.map(([a, b, chapter, value, start, end, words]) => {
  return { a, b, chapter, value, start, end, words };
});
