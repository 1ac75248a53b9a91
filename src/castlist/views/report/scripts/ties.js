// Ties and turning points in words, with their grounds.

// `{b}` may stand for several.
function inWords({ sentence, a, b }, tag = nameLink) {
  const names = { "{a}": () => tag(a), "{b}": () => listed([b].flat().map(tag)) };
  return sentence.split(/(\{[ab]\})/).map((part) => (Object.hasOwn(names, part) ? names[part]() : part));
}

const inPlainWords = (claim) => present(inWords(claim, (person) => person.name)).join("");
const roleOf = (person, tie) => tie.words[tie.a === person ? 0 : 1];
const confidenceOf = (tie) => `confidence ${Math.floor(100 * tie.confidence + 1e-6)}%`;
const storyLink = (pair) => link(pairView(pair), { class: "pill" }, "Their story");

function whenOf(tie) {
  if (tie.first === undefined) return null;
  return `from ${chapters[tie.first].label}${tie.last < known.limit ? ` to ${chapters[tie.last].label}` : ""}`;
}

function groundsOf(tie) {
  const facts = [tie.basis ?? "found by your model", confidenceOf(tie), whenOf(tie)];
  return facts.filter(Boolean).join(" · ");
}

// The ties from which one follows, if the reader knows them all.
function premisesOf(tie) {
  const premises = (tie.premises ?? []).map(([a, b, type]) => {
    const people = [known.person(a), known.person(b)];
    return people.every(Boolean) && pairOf(...people).ties.find((each) => each.type === type);
  });
  return premises.every(Boolean) ? premises : [];
}

// Its own passages; or its premises'; or else where the two first meet, or are first named.
function passagesOf(tie, seen = new Set()) {
  if (tie.evidence.length || seen.has(tie)) return tie.evidence;
  seen.add(tie);
  const borrowed = premisesOf(tie).flatMap((premise) => passagesOf(premise, seen).slice(0, 1));
  const meeting = pairOf(tie.a, tie.b).talk.slice(0, 1);
  return [borrowed, meeting, [tie.a.mentions[0], tie.b.mentions[0]]].find((spans) => spans.length);
}

function derivationOf(tie) {
  const premises = premisesOf(tie).map((premise) => inWords(premise));
  return premises.length > 0 && html("p", {}, "It follows because ", premises[0], ", and ", premises[1], ".");
}

function openTie(tie) {
  openPassages(inWords(tie), passagesOf(tie), [
    note(groundsOf(tie)),
    derivationOf(tie),
    storyLink(pairOf(tie.a, tie.b)),
  ]);
}

const turnPlace = (turn) => `From ${chapterName(chapters[turn.chapter])}`;

function openTurn(turn) {
  const about = note(`${turnPlace(turn)}. A passage from before the change, and one from after.`);
  openPassages(inWords(turn), turn.passages, [about, storyLink(pairOf(turn.a, turn.b))]);
}

// A whole sentence that opens its passage.
function claimButton(claim, open, detail) {
  const words = html("span", {}, inWords(claim, nameTag), ".");
  return button([words, detail && html("small", {}, detail)], open, { class: "claim" });
}

const turnButton = (turn) => claimButton(turn, () => openTurn(turn), turnPlace(turn));
