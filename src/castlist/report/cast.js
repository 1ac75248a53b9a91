// The table of characters.
"use strict";

const MOST_BARS = 100;

function presenceStretches() {
  const { slices } = story.trajectories;
  const size = Math.ceil(slices.length / MOST_BARS);
  return slices
    .filter((_, index) => index % size === 0)
    .map((slice, index) => ({ ...slice, end: (slices[(index + 1) * size - 1] ?? slices.at(-1)).end }));
}

function presenceBars(character) {
  const stretches = presenceStretches();
  const counts = stretches.map((stretch) => within(character.spans, stretch).length);
  const most = Math.max(...counts);
  const bars = stretches.map((stretch, index) => {
    const bar = element("span", {
      title: `${stretch.label}: ${counts[index]}`,
      onclick: () => openFirstMention(character, stretch),
    });
    bar.style.setProperty("--height", counts[index] ? `${10 + (90 * counts[index]) / most}%` : "0%");
    return bar;
  });
  return inColour(character, element("div", { className: "presence" }, ...bars));
}

function aliasButton(character, [alias, count]) {
  const fold = (name) => name.toLowerCase().replace(/[^\p{L}]/gu, "");
  const onclick = () =>
    openPassage(character.spans.find((span) => fold(textOf(span)) === fold(alias)) ?? character.spans[0]);
  const properties = { className: "alias", title: character.reasons[alias], onclick };
  return element("button", properties, `${alias} `, element("small", {}, count));
}

showList(document.querySelector("#cast tbody"), story.characters, 12, (character) =>
  element(
    "tr",
    {},
    element("td", {}, nameTag(character)),
    element("td", { className: "number" }, character.mentions.toLocaleString("en")),
    element("td", {}, presenceBars(character)),
    element("td", {}, ...character.aliases.map((alias) => aliasButton(character, alias))),
  ),
);

showList(document.querySelector("#doubts ul"), story.doubts, 5, ({ alias, character: id, mentions: count, reason }) => {
  const character = characterById.get(id);
  return element("li", {}, aliasButton(character, [alias, count]), nameTag(character), element("small", {}, ` ${reason}`));
});
