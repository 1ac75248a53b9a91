// A card for each pair, with its ties and their passages; and the statements that contradict each other.
"use strict";

const BASES = {
  stated: "Stated in the book",
  derived: "Follows from other ties",
  inferred: "Inferred from names and scenes",
  correction: "Set in your corrections",
};

function sentenceButton(evidence) {
  const properties = { className: "sentence", onclick: () => openPassage(evidence) };
  const text = textOf(evidence);
  const [before, after] = [/^\p{Ll}/u.test(text) ? "… " : "", /[.!?—"'”’)]$/.test(text) ? "" : " …"];
  return element("button", properties, before, ...markedText(evidence), after, element("small", {}, placeOf(evidence)));
}

const person = (id) => nameTag(characterById.get(id));
const claimWords = ({ a, word, b }) => `${characterById.get(a).name}, ${word} of ${characterById.get(b).name}`;
const claimHeading = ({ a, word, b }) => element("h3", {}, person(a), `, ${word} of `, person(b));
const chapterRange = ({ chapters }) => [...new Set([chapters[0] + 1, chapters.at(-1) + 1])].join("–");
const toneWord = (tone) => (tone > 0.45 ? "warm" : tone < -0.35 ? "hostile" : tone < -0.1 ? "strained" : null);

function relationCard(relation) {
  const { basis, confidence, tone, history = [], follows_from: premises = [], evidence } = relation;
  const facts = [BASES[basis], `confidence ${Math.round(100 * confidence)}%`, toneWord(tone)];
  const notes = [
    premises.length && `From: ${premises.map(claimWords).join("; ")}.`,
    (history.length > 1 || relation.type === "spouse") &&
      history.map((tie) => `Ch. ${chapterRange(tie)}: ${tie.word}.`).join(" "),
  ];
  return element(
    "article",
    { className: "card" },
    claimHeading(relation),
    element("small", {}, facts.filter(Boolean).join(" · ")),
    ...notes.filter(Boolean).map((note) => element("p", {}, note)),
    ...evidence.slice(0, 2).map(sentenceButton),
  );
}

function contradictionCard({ held, stated }) {
  const sides = [held, stated].flatMap((side) => [claimHeading(side), ...side.evidence.map(sentenceButton)]);
  return element("article", { className: "card" }, ...sides);
}

function turningCard({ a, b, signal, chapter, before, after, passages }) {
  const [rises, falls] = {
    similarity: ["are written about less alike", "are written about more alike"],
    interaction: ["talk more", "talk less"],
    tone: ["have warmer words", "have harsher words"],
    exchange: ["", "each take the other's part"],
  }[signal];
  const heading = element("h3", {}, person(a), " and ", person(b), ` ${after > before ? rises : falls}`);
  const when = element("small", {}, `From ${placeOf(story.chapters[chapter])}`);
  return element("article", { className: "card" }, heading, when, ...passages.map(sentenceButton));
}

for (const [section, items, render] of [
  ["family", story.relations.filter(({ category }) => category === "family"), relationCard],
  ["contradictions", story.contradictions, contradictionCard],
  ["others", story.relations.filter(({ category }) => category !== "family"), relationCard],
  ["own", story.ownRelations, relationCard],
  ["turns", story.turningPoints, turningCard],
]) {
  showList(document.querySelector(`#${section} .cards`), items, 8, render);
  for (const node of document.querySelectorAll(`#${section}, nav [href="#${section}"]`)) node.hidden = !items.length;
}
