// The first screen: who matters, where they are, what they are to each other, and what changes.

const MAIN_CAST = 12;
const TELLING_TIES = [
  "spouse",
  "parent",
  "sibling",
  "lover",
  "enemy",
  "grandparent",
  "uncle_aunt",
  "cousin",
  "friend",
  "employer",
  "teacher",
  "relative",
];

function overview() {
  const leads = known.cast.slice(0, MAIN_CAST);
  const centre = leads.filter((person, index) => index < 4 && person.mentions.length >= leads[0].mentions.length / 4);
  const narrators = leads.filter((person) => person.isNarrator && !person.isNameless);
  const facts = [
    story.author,
    story.books.length > 1 && counted(story.books.length, "book"),
    counted(chapters.length, "chapter"),
    counted(story.words, "word"),
    counted(known.cast.length, "character") + (known.isWhole ? "" : " so far"),
  ];
  const [ties, turns] = [chiefTies(leads), chiefTurns(leads)];
  const tieButton = ({ claim, ties: own }) => claimButton(claim, () => openTies(claim, own), weddingOf(own[0]));
  return [
    html("div", { class: "title" }, heading(story.title), note(facts.filter(Boolean).join(" · "))),
    html(
      "p",
      { class: "gist" },
      [known.isWhole ? "The story centres on " : "So far the story centres on ", listed(centre.map(nameLink)), "."],
      narrators.length > 0 && [" It is told by ", listed(narrators.map(nameLink)), "."],
    ),
    html(
      "div",
      { class: "columns" },
      panel(
        "Who appears where",
        note("The taller a bar, the more often they are named. Click one to read."),
        presenceChart(leads),
      ),
      html(
        "div",
        {},
        panel(
          "Who they are to each other",
          ties.length ? growingList(ties, 6, tieButton) : note("No tie is clear enough to tell."),
        ),
        panel(
          "What changes",
          turns.length ? growingList(turns, 3, turnButton) : note("No shift stands out from the usual ups and downs."),
        ),
      ),
    ),
  ];
}

function weddingOf(tie) {
  const met = chapterAt(Math.max(tie.a.mentions[0].start, tie.b.mentions[0].start));
  return tie.type === "spouse" && tie.first > met.index && `From about ${chapters[tie.first].label}`;
}

function openTies(claim, ties) {
  if (ties.length === 1) return openTie(ties[0]);
  const grounds = ties.map((tie) => note(nameLink(tie.b), `: ${groundsOf(tie)}`));
  openPassages(inWords(claim), [...new Set(ties.flatMap((tie) => passagesOf(tie)))], grounds);
}

// Few sentences that say the most: like ties share one, and family that earlier ones already connect gets none.
function chiefTies(leads) {
  const clans = new Map(leads.map((person) => [person, new Set([person])]));
  const ties = [...new Set(leads.flatMap((person) => person.pairs))]
    .filter(({ a, b }) => clans.has(a) && clans.has(b))
    .map((pair) => tieAt(pair))
    .filter((tie) => TELLING_TIES.includes(tie?.type) && tie.confidence >= story.likely)
    .sort((a, b) => TELLING_TIES.indexOf(a.type) - TELLING_TIES.indexOf(b.type));
  const fame = (person) => person.mentions.length;
  return [...grouped(ties, (tie) => (tie.sentence.endsWith("{b}") ? `${tie.a.rank} ${tie.sentence}` : tie)).values()]
    .filter((own) => {
      const [{ a, category }] = own;
      if (category !== "family") return true;
      if (own.every(({ b }) => clans.get(a).has(b))) return false;
      const clan = new Set([a, ...own.map(({ b }) => b)].flatMap((person) => [...clans.get(person)]));
      for (const person of clan) clans.set(person, clan);
      return true;
    })
    .map((own) => ({ claim: { ...own[0], b: own.map(({ b }) => b) }, ties: own }))
    .map((each) => ({
      ...each,
      weight: each.ties[0].confidence * sum(each.ties, ({ a, b }) => Math.sqrt(fame(a) * fame(b))),
    }))
    .sort((a, b) => b.weight - a.weight);
}

// One for each pair, of the pairs that have most to do with each other.
function chiefTurns(leads) {
  const isTelling = (turn) => turn.signal !== "exchange";
  const merit = (turn) => ({ tone: 3, interaction: 2, similarity: 1 })[turn.signal] - turn.p_value;
  return [...new Set(leads.flatMap((person) => person.pairs))]
    .filter((pair) => pair.turns.some(isTelling))
    .sort((a, b) => talkOf(b) - talkOf(a))
    .map((pair) => largest(pair.turns.filter(isTelling), merit));
}
