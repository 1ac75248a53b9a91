// What the views may show: the analysis, with the page's edits, as far as the reader has read. They ask nothing else.

const COLOURS = 12;
const SETTLED_AFTER = 2; // chapters, before which a turning point would tell what is to come
const CLEAR_TONE = 0.2;
let known;

function learn(limit) {
  const { people, splitOff } = editedCast();
  const end = chapters[limit].end;
  const isWhole = limit === chapters.length - 1;
  const finalOf = (person) => (person?.host === undefined ? person : finalOf(person.host));
  known = { limit, end, isWhole, pairs: new Map() };
  for (const person of people) {
    const isNameless = !person.aliases.length;
    const hasAliasForName = person.aliases.some((alias) => alias.key === person.key);
    const colour = `var(--c${Math.min(person.rank, COLOURS)})`;
    Object.assign(person, { isNameless, hasAliasForName, colour, mentions: [], lines: [], pairs: [] });
  }
  for (const mention of mentions) {
    mention.person = mention.start < end && finalOf(splitOff.get(mention.alias?.key) ?? people[mention.rank]);
    if (mention.person && mention.isCounted) mention.person.mentions.push(mention);
  }
  known.cast = people.filter((person) => person.mentions.length).sort((a, b) => b.mentions.length - a.mentions.length);
  known.cast.forEach(learnNames);
  const shown = people.map(finalOf).map((person) => (person?.mentions.length ? person : null));
  known.person = (rank) => shown[rank] ?? null;
  known.byId = (id) => known.person(people.findIndex((person) => person.id === id));
  for (const quote of quotes) if (quote.start < end) known.person(quote.rank)?.lines.push(quote);
  learnPairs();
}

function learnNames(person) {
  const named = person.mentions.filter((mention) => mention.alias);
  person.aliases = [...grouped(named, (mention) => mention.alias.name).values()]
    .map((uses) => ({ ...uses[0].alias, uses }))
    .sort((a, b) => b.uses.length - a.uses.length);
  const isToCome = person.hasAliasForName && !person.aliases.some((alias) => alias.key === person.key);
  if (isToCome && !person.isRenamed) person.name = person.aliases[0]?.name ?? "the narrator";
}

const pairKey = (a, b) => Math.min(a.rank, b.rank) * 1e6 + Math.max(a.rank, b.rank);
const newPair = (a, b) => ({ a, b, talk: [], tones: [], ties: [], findings: [], turns: [] });
const pairOf = (a, b) => known.pairs.get(pairKey(a, b)) ?? newPair(a, b);
const otherOf = (pair, person) => (pair.a === person ? pair.b : pair.a);
const isRead = (span) => span.start < known.end;

function pairFor(row) {
  const [a, b] = [known.person(row.a), known.person(row.b)];
  if (!a || !b || a === b) return null;
  let pair = known.pairs.get(pairKey(a, b));
  if (!pair) {
    pair = a.mentions.length >= b.mentions.length ? newPair(a, b) : newPair(b, a);
    known.pairs.set(pairKey(a, b), pair);
    a.pairs.push(pair);
    b.pairs.push(pair);
  }
  return pair;
}

const withPeople = (row) => ({ ...row, a: known.person(row.a), b: known.person(row.b) });
const asFarAsRead = (claim) => ({ ...withPeople(claim), evidence: claim.evidence.filter(isRead) });

function learnPairs() {
  for (const row of talks) if (row.chapter <= known.limit) pairFor(row)?.talk.push(row);
  for (const row of tones) if (row.chapter <= known.limit) pairFor(row)?.tones.push(row);
  for (const { chief, tone, ties } of story.relations) {
    const told = ties.filter((tie) => tie.knownFrom <= known.limit);
    const pair = told.length && pairFor(told[0]);
    if (pair && !pair.ties.length) Object.assign(pair, { chief, tone, ties: told.map(asFarAsRead) });
  }
  for (const claim of story.ownRelations) {
    if (claim.evidence.some(isRead)) pairFor(claim)?.findings.push(asFarAsRead(claim));
  }
  for (const turn of story.turns) {
    const isPast = known.isWhole || (turn.chapter + SETTLED_AFTER <= known.limit && turn.passages.every(isRead));
    if (isPast) pairFor(turn)?.turns.push(withPeople(turn));
  }
}

// The pair's chief tie as a reader knows it at the end of a chapter.
function tieAt(pair, chapter = known.limit) {
  const told = pair.ties.filter((tie) => tie.knownFrom <= chapter);
  return told.find((tie) => tie.type === pair.chief) ?? told.at(-1);
}

// "warm", "hostile" or null. The model's verdict rests on the whole book, so a part of it goes by its own words.
function toneIn(pair, first = 0, last = known.limit) {
  if (first === 0 && last === chapters.length - 1 && pair.ties.length) return pair.tone;
  const rows = pair.tones.filter((row) => row.chapter >= first && row.chapter <= last);
  return toneWord(sum(rows, (row) => row.value * row.words) / sum(rows, (row) => row.words));
}

const toneWord = (value) => (value > CLEAR_TONE ? "warm" : value < -CLEAR_TONE ? "hostile" : null);
const talkOf = (pair) => sum(pair.talk, (row) => row.value);
const readSlices = () => story.slices.filter((slice) => slice.end <= known.end + 2);
const trackedCast = () => known.cast.filter((person) => person.rank < story.paths.length);

// The reason for a merge may hold a name that is still to come, such as a married one.
function reasonAsFarAsRead(reason) {
  const namesIn = (words) => words.match(/\p{Lu}[\p{L}'.-]*( \p{Lu}[\p{L}'.-]*)*/gu) ?? [];
  known.names ??= new Set(known.cast.flatMap(({ aliases }) => aliases.flatMap((alias) => namesIn(alias.name))));
  const tellsOfAWedding = /marri|wedd/i.test(reason);
  const isSafe = known.isWhole || (!tellsOfAWedding && namesIn(reason).every((name) => known.names.has(name)));
  return isSafe ? reason : "the reason draws on later chapters";
}
