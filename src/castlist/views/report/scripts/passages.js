// Passages of the book with their names and speakers marked, and the drawer in which they open.

const PASSAGE_MARGIN = 420;
const dialog = document.querySelector("dialog");

// The span in pieces: `wrap` renders those that one of the items covers, and `plain` the rest.
function layered(span, items, wrap, plain) {
  const nodes = [];
  let at = span.start;
  for (const item of overlapping(items, span)) {
    const part = { start: Math.max(at, item.start), end: Math.min(span.end, item.end) };
    nodes.push(plain({ start: at, end: part.start }), wrap(item, part));
    at = part.end;
  }
  return [nodes, plain({ start: at, end: span.end })];
}

function markedText(span, { highlight, isLinked = false } = {}) {
  function name({ person, alias }, part) {
    if (!person || !isQuoted(part)) return textOf(part);
    const attributes = { class: alias ? "name" : "name implied", style: tint(person), title: person.name };
    if (!isLinked) return html("span", attributes, textOf(part));
    return link(characterView(person), { ...attributes, tabindex: -1 }, textOf(part));
  }
  const named = (part) => (part.end > part.start ? layered(part, mentions, name, textOf) : null);
  function speech(quote, part) {
    const speaker = isLinked && known.person(quote.rank);
    const title = speaker && `${quote.verb} by ${speaker.name}`;
    return speaker ? html("span", { class: "speech", style: tint(speaker), title }, named(part)) : named(part);
  }
  const spoken = (part) => (part.end > part.start ? layered(part, quotes, speech, named) : null);
  const marked = (_, part) => html("mark", {}, spoken(part));
  return story.fullText || isLinked ? layered(span, highlight ? [highlight] : [], marked, spoken) : textOf(span);
}

// The span with some words on each side, inside its chapter and inside what the report quotes.
function surroundings(span, margin) {
  const chapter = chapterAt(span.start);
  const before = text.slice(Math.max(chapter.start, span.start - margin), span.start);
  const after = text.slice(span.end, Math.min(chapter.end, span.end + margin));
  const lead = before.slice(before.lastIndexOf("\0") + 1);
  const [tail] = after.split("\0", 1);
  return {
    start: span.start - (lead.length < margin ? lead : lead.replace(/^\S*\s+/, "")).length,
    end: span.end + (tail.length < margin ? tail : tail.replace(/\s+\S*$/, "")).length,
  };
}

function quotation(span, title, context = span) {
  const words = isQuoted(span)
    ? markedText(context, { highlight: context !== span && span })
    : html("i", {}, "This passage is not in the report.");
  const onclick = () => openPassages(title, [span]);
  return button([words, html("small", {}, placeOf(span))], onclick, { class: "quotation" });
}

function openDialog(title, ...children) {
  const close = button("Close", () => dialog.close(), { class: "pill" });
  refill(
    dialog,
    html("div", { class: "drawer" }, html("header", {}, html("h2", { id: "dialog-heading" }, title), close), children),
  );
  if (!dialog.open) dialog.showModal();
}

// One passage at a time, with buttons that step through the others. `about` stands above them.
function openPassages(title, spans, about) {
  const shown = story.fullText || !spans.some(isQuoted) ? spans : spans.filter(isQuoted);
  const [body, count] = [html("div"), html("span", { "aria-live": "polite" })];
  let index = 0;
  function step(by) {
    index = (index + by + shown.length) % shown.length;
    count.textContent = `${index + 1} of ${numeral(shown.length)}`;
    refill(body, passageInPlace(shown[index]));
  }
  const steps = [
    button("Previous", () => step(-1), { class: "pill" }),
    count,
    button("Next", () => step(1), { class: "pill" }),
  ];
  openDialog(title, about, shown.length > 1 && html("p", { class: "steps" }, steps), body);
  if (shown.length) step(0);
}

function passageInPlace(span) {
  const place = html("h3", {}, placeOf(span));
  if (!isQuoted(span))
    return [place, note("This report was made without the book's full text, and lacks this passage.")];
  const [context, chapter] = [surroundings(span, PASSAGE_MARGIN), chapterAt(span.start)];
  const words = markedText(context, { highlight: span, isLinked: true });
  return [
    place,
    html("div", { class: "passage" }, context.start > chapter.start && "… ", words, context.end < chapter.end && " …"),
    story.fullText && link(textView(span), { class: "pill" }, "Read on in the text"),
  ];
}

function openMentions(people, stretch) {
  const spans = people.flatMap((person) => overlapping(person.mentions, stretch)).sort((a, b) => a.start - b.start);
  openPassages(listed(people.map(nameLink)), spans);
}

dialog.addEventListener("click", (event) => {
  if (event.target === dialog || event.target.closest("a")) dialog.close();
});
