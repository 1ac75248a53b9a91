// The analysis, and helpers that every view uses. The book's words reach the page only as text nodes.
"use strict";

const story = JSON.parse(document.getElementById("story").textContent);
// Offsets count code points, which a JavaScript string does not.
const letters = Array.from(story.text);

story.characters.forEach((character, rank) => {
  Object.assign(character, { colour: story.palette[rank] ?? "#9a9387", spans: [] });
});
const mentions = story.mentions.map(([start, end, rank]) => ({ start, end, character: story.characters[rank] }));
mentions.forEach((mention) => mention.character.spans.push(mention));
const characterById = new Map(story.characters.map((character) => [character.id, character]));

const textOf = ({ start, end }) => letters.slice(start, end).join("");
const chapterAt = (offset) => story.chapters.findLast((chapter) => chapter.start <= offset);
const within = (spans, { start, end }) => spans.filter((span) => span.start >= start && span.end <= end);

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function inColour(character, node) {
  node.style.setProperty("--colour", character.colour);
  return node;
}

const nameTag = (character) => inColour(character, element("span", { className: "person" }, character.name));

// Shows the first items, and the rest when the section's button is pressed.
function showList(list, items, shownAtFirst, render) {
  const more = list.closest("section").querySelector(".more");
  list.append(...items.slice(0, shownAtFirst).map(render));
  more.hidden = items.length <= shownAtFirst;
  more.textContent = `Show all ${items.length}`;
  more.onclick = () => {
    list.append(...items.slice(shownAtFirst).map(render));
    more.hidden = true;
  };
}
