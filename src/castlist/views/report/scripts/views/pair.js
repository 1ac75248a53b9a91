// Two characters: their ties, their three signals over time, and their turning points.

const TONE_COLOURS = { warm: "var(--warm)", hostile: "var(--hostile)", neutral: "var(--neutral)" };

function pairPage() {
  if (known.cast.length < 2) return [heading("Pairs"), note("It takes two characters, and there is only one.")];
  const closestTo = (person) =>
    person.pairs.toSorted((x, y) => talkOf(y) - talkOf(x)).map((pair) => otherOf(pair, person));
  const a = known.byId(route.a) ?? known.cast[0];
  const partners = [...new Set([...closestTo(a), ...known.cast])].filter((person) => person !== a);
  const b = partners.find((person) => person === known.byId(route.b)) ?? partners[0];
  const pair = pairOf(a, b);
  const side = (label, person, people, field) =>
    html(
      "span",
      { class: "person", style: tint(person) },
      picker(label, castOptions(people), person.id, (id) => choose({ a: a.id, b: b.id, [field]: id })),
    );
  const met = new Set(pair.talk.map((row) => row.chapter)).size;
  const facts = [
    `They talk or are together in ${counted(met, "chapter")}.`,
    toneIn(pair) && `Their words are ${toneIn(pair)} on the whole.`,
  ];
  const ties = [...pair.ties, ...pair.findings];
  const turns = pair.turns.length ? growingList(pair.turns, 6, turnButton) : note(noTurnsBecause(pair));
  return [
    html(
      "div",
      { class: "title" },
      heading(side("First character", a, known.cast, "a"), " and ", side("Second character", b, partners, "b")),
      note(facts.filter(Boolean).join(" ")),
    ),
    html(
      "div",
      { class: "columns" },
      panel("Over time", signalChart(pair), note(SIGNALS_EXPLAINED)),
      html(
        "div",
        {},
        panel(
          ["What ", nameLink(a), " and ", nameLink(b), " are to each other"],
          ties.length ? ties.map(tieCard) : note("No tie was found."),
        ),
        panel("Turning points", turns),
      ),
    ),
  ];
}

const SIGNALS_EXPLAINED =
  "Similarity is how alike the words around the two are, not how close they feel; a change inside the band may be chance. " +
  "Tone sets their warm and hostile words against the book's usual mix, and does not hear irony. A diamond is a turning point.";
const isTracked = ({ a, b }) => [a, b].every((person) => person.rank < story.paths.length);

function noTurnsBecause(pair) {
  if (isTracked(pair)) return "No shift stands out from their usual ups and downs.";
  return `Similarity and turning points are worked out for the ${story.paths.length} leading characters. The --tracked option adds more.`;
}

function tieCard(tie) {
  const passages = tie.evidence.slice(0, 2).map((span) => quotation(span, inWords(tie)));
  return html(
    "article",
    { class: "card" },
    claimButton(tie, () => openTie(tie), groundsOf(tie)),
    derivationOf(tie),
    passages,
  );
}

function signalChart(pair) {
  const people = [pair.a, pair.b];
  const turns = (...signals) => pair.turns.filter((turn) => signals.includes(turn.signal));
  const barsOf = (axis, rows, describe) =>
    axis.bars.flatMap((bar) => {
      const own = rows.filter((row) => row.chapter >= bar.first && row.chapter <= bar.last);
      if (!own.length) return [];
      const { words, ...look } = describe(own);
      return {
        ...bar,
        ...look,
        tip: () => `${words}\n${placeOf(bar)}`,
        open: () => openPassages(listed(people.map(nameLink)), own),
      };
    });
  function talk(axis, top, height) {
    const bars = barsOf(axis, pair.talk, (rows) => {
      const value = sum(rows, (row) => row.value);
      return {
        value,
        colour: "var(--accent)",
        words: `About ${counted(Math.max(1, Math.round(value)), "speech", "speeches")}`,
      };
    });
    return barPanel(axis, top, height, bars, 0, Math.max(5, ...bars.map((bar) => bar.value)));
  }
  function tone(axis, top, height) {
    const bars = barsOf(axis, pair.tones, (rows) => {
      const value = sum(rows, (row) => row.value * row.words) / sum(rows, (row) => row.words);
      const word = toneWord(value) ?? "neutral";
      return { value, colour: TONE_COLOURS[word], words: `${TONE_STYLES[word]}: ${value.toFixed(2)}` };
    });
    return barPanel(axis, top, height, bars, -1, 1);
  }
  const curve = { people, colour: "var(--accent)", steps: distancesOf(...people) };
  const similarity = (axis, top, height) => distancePanel(axis, top, height, [curve]);
  const panels = [
    { title: "Interaction: speeches between them", height: 100, draw: talk, turns: turns("interaction") },
    { title: "Tone: warm above the line, hostile below", height: 100, draw: tone, turns: turns("tone") },
    isTracked(pair) && {
      title: "Similarity: more alike is higher (cosine distance)",
      height: 110,
      draw: similarity,
      turns: turns("similarity", "exchange"),
    },
  ];
  return chart(`${pair.a.name} and ${pair.b.name} over time`, (width) => stackedPanels(width, panels.filter(Boolean)));
}
