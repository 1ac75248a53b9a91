// A card for each pair, with its sentences.
"use strict";

function sentenceButton(evidence) {
  const properties = { className: "sentence", onclick: () => openPassage(evidence) };
  const text = textOf(evidence);
  const [before, after] = [/^\p{Ll}/u.test(text) ? "… " : "", /[.!?—"'”’)]$/.test(text) ? "" : " …"];
  return element("button", properties, before, ...markedText(evidence), after, element("small", {}, placeOf(evidence)));
}

function relationCard({ a, b, word, confidence, evidence }) {
  return element(
    "article",
    { className: "card" },
    element("h3", {}, nameTag(characterById.get(a)), `, ${word} of `, nameTag(characterById.get(b))),
    element("small", {}, `Confidence ${confidence.toFixed(2)}`),
    ...evidence.slice(0, 3).map(sentenceButton),
  );
}

const cards = document.querySelector("#relations .cards");
showList(cards, story.relations, 10, relationCard);
if (!story.relations.length) cards.append("No pair has enough evidence.");
