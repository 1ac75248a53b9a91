// One character: names, relations, presence, words and lines; and the buttons that correct the entry.

function characterPage() {
  const person = known.byId(route.who) ?? known.cast[0];
  const entry = (each) =>
    link(
      characterView(each),
      { "aria-current": each === person && "page" },
      nameTag(each),
      html("small", {}, numeral(each.mentions.length)),
    );
  const [first] = person.mentions;
  const facts = [
    person.isNarrator && "narrator · ",
    `${counted(person.mentions.length, "mention")} · ${counted(person.lines.length, "line")} · `,
    button(`first met in ${chapterAt(first.start).label}`, () => openPassages(nameLink(person), [first]), {
      class: "linked",
    }),
  ];
  const shown = Math.max(18, known.cast.indexOf(person) + 1);
  return html(
    "div",
    { class: "with-list" },
    html("aside", { "aria-label": "The cast" }, growingList(known.cast, shown, entry, { class: "cast" })),
    html(
      "div",
      {},
      html("div", { class: "title" }, html("div", {}, heading(nameTag(person)), note(facts)), editButtons(person)),
      html("section", { class: "panel" }, activityChart(person)),
      html(
        "div",
        { class: "columns even" },
        relationsPanel(person),
        html("div", {}, namesPanel(person), wordsPanel(person)),
      ),
      linesPanel(person),
    ),
  );
}

function namesPanel(person) {
  const row = (alias) => [
    button(
      [
        html("span", {}, html("strong", {}, alias.name), ` × ${numeral(alias.uses.length)}`),
        html("small", {}, reasonAsFarAsRead(alias.reason)),
      ],
      () => openPassages([`${alias.name}, a name of `, nameLink(person)], alias.uses),
      { class: "claim alias" },
    ),
    canSplit(alias, person) &&
      button("Split off", () => split(alias, person), { class: "pill", "aria-label": `Split off ${alias.name}` }),
  ];
  return panel(
    "Names, and why each is here",
    person.aliases.length ? growingList(person.aliases, 5, row) : note("The book gives no name."),
  );
}

function relationsPanel(person) {
  const closeness = (tie) => (TELLING_TIES.includes(tie.type) && tie.confidence >= story.likely ? 1 : 0);
  const rows = person.pairs
    .flatMap((pair) =>
      [tieAt(pair), ...pair.findings].filter(Boolean).map((tie) => ({ pair, tie, talk: talkOf(pair) })),
    )
    .sort((a, b) => closeness(b.tie) - closeness(a.tie) || b.talk - a.talk);
  function row({ pair, tie }) {
    const other = otherOf(pair, person);
    const role = `${tie.confidence < story.likely ? "perhaps " : ""}${roleOf(other, tie)}`;
    const detail = [confidenceOf(tie), toneIn(pair)].filter(Boolean).join(" · ");
    return [
      button([html("span", {}, nameTag(other), `, ${role}`), html("small", {}, detail)], () => openTie(tie), {
        class: "claim relation",
      }),
      link(pairView({ a: person, b: other }), { class: "pill", "aria-label": `The story with ${other.name}` }, "Story"),
    ];
  }
  return panel("Relations", rows.length ? growingList(rows, 8, row) : note("None was found."));
}

// A word is shown once it has stood near the name twice.
function wordsPanel(person) {
  const words = person.words
    .map(([word, starts]) => [
      word,
      starts.map((start) => ({ start, end: start + Array.from(word).length })).filter(isRead),
    ])
    .filter(([, spans]) => spans.length > 1)
    .slice(0, 16);
  const chip = ([word, spans]) =>
    button(word, () => openPassages([`“${word}”, near `, nameLink(person)], spans), { class: "pill word" });
  return (
    words.length > 0 &&
    panel(
      "Describing words",
      note("Found near the name far more often than elsewhere."),
      html("p", { class: "chips" }, words.map(chip)),
    )
  );
}

function linesPanel(person) {
  const lines = person.lines.filter(isQuoted);
  function row(line) {
    const hearer = known.person(line.to);
    const node = quotation(line, [nameLink(person), hearer && [" to ", nameLink(hearer)]]);
    node.lastChild.append(hearer ? ` · to ${hearer.name}` : "", line.isImplied ? " · speaker inferred" : "");
    return node;
  }
  return story.fullText && lines.length > 0 && panel("Lines", growingList(lines, 5, row));
}

function editButtons(person) {
  const pill = (label, onclick) => button(label, onclick, { class: "pill" });
  const hosts = known.cast.filter((other) => other.fileName !== person.fileName && !other.isNameless);
  const isOneOfSeveralNarrators = story.characters.filter((each) => each.isNarrator).length > 1;
  const ignore = () => addEdit("ignore", person.fileName, null, `${person.name} is not a character`);
  return html(
    "p",
    { class: "chips" },
    !person.isNameless && pill("Rename", () => askForName(person)),
    hosts.length > 0 &&
      !(person.isNameless && isOneOfSeveralNarrators) &&
      pill("Merge", () => askForHost(person, hosts)),
    !person.isNameless && pill("Ignore", ignore),
  );
}

function ask(title, words, field, action, apply) {
  function onsubmit(event) {
    event.preventDefault();
    dialog.close();
    apply(field.value);
  }
  openDialog(
    title,
    html("form", { onsubmit }, html("label", {}, words, field), html("button", { class: "pill primary" }, action)),
  );
  field.focus();
}

function askForName(person) {
  const tidied = (name) => name.replace(/\s+/g, " ").replace(/^[ "“”]+|[ "“”]+$/g, "");
  const folded = (name) =>
    foldForSearch(name)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()
      .replace(/^the /, "");
  function faultIn(name) {
    if (!folded(name)) return "Give a name.";
    if (/#|→|[-–—=]>/.test(name)) return "A name in the corrections file cannot hold # or an arrow.";
    const isTaken = editedCast().people.some(
      (other) => other.rank !== person.rank && other.host === undefined && folded(other.fileName) === folded(name),
    );
    return isTaken ? "Another character has this name. Merge the two, or choose another." : "";
  }
  const oninput = () => field.setCustomValidity(faultIn(tidied(field.value)));
  const field = html("input", { value: person.name, required: "", oninput });
  const rename = (name) =>
    addEdit("rename", person.fileName, tidied(name), `${person.name} is now called ${tidied(name)}`);
  ask(["Rename ", nameTag(person)], "New name", field, "Rename", rename);
}

function askForHost(person, hosts) {
  const field = picker("The same person as", castOptions(hosts), null, () => {});
  ask(["Merge ", nameTag(person)], `${person.name} is the same person as`, field, "Merge", (id) =>
    merge(person, known.byId(id)),
  );
}
