// The page's corrections, and what is most worth checking.

function correctionsPage() {
  const doubts = story.doubts.map(openDoubt).filter(Boolean);
  const contradictions = story.contradictions
    .map((sides) => sides.map(asFarAsRead))
    .filter((sides) => sides.every(({ a, b, evidence }) => a && b && evidence.length));
  const sidesOf = (sides) =>
    html(
      "div",
      {},
      sides.map((side) => [html("p", {}, inWords(side), ":"), quotation(side.evidence[0], inWords(side))]),
    );
  return [
    html(
      "div",
      { class: "title" },
      heading("Corrections"),
      note("Rename, merge, split or ignore anybody from their page under Characters."),
    ),
    html(
      "div",
      { class: "columns" },
      html(
        "div",
        {},
        panel(
          "Names to check",
          doubts.length
            ? [
                note("The least certain decisions, those that affect the most mentions first."),
                growingList(doubts, 8, doubtRow),
              ]
            : note("None is in doubt."),
        ),
        contradictions.length > 0 &&
          panel(
            "Contradictions",
            note("Both cannot be true. The cause may be a slip in the book, or two people who share a name."),
            growingList(contradictions, 4, sidesOf),
          ),
      ),
      editsPanel(),
    ),
  ];
}

function editsPanel() {
  // Later lines may lean on earlier ones, so only the last can be taken back.
  const row = (edit) => [html("span", {}, edit.summary), edit === edits.at(-1) && undoButton()];
  if (!edits.length) return panel("Your changes", note("None yet."));
  return panel(
    "Your changes",
    growingList(edits, edits.length, row),
    html("p", {}, saveButton()),
    note(
      "Put the file in the results folder, beside corrections.txt, and run the same castlist command again. It holds only these changes, so keep your earlier files.",
    ),
    note(
      "Until then this page shows the names changed, but speakers, ties and trajectories are not worked out afresh.",
    ),
  );
}

const undoButton = () => button("Undo", () => setEdits(edits.slice(0, -1)), { class: "pill" });
const saveButton = () => button("Save corrections", saveCorrections, { class: "pill primary" });

// The doubt with its people, unless it is settled or still to come.
function openDoubt(doubt) {
  const [person, likely] = [known.person(doubt.character), known.person(doubt.likely)];
  const alias = person?.aliases.find(({ name }) => name === doubt.alias);
  const isSettled = person === likely || edits.some(({ subject }) => subject === doubt.alias);
  return alias && !isSettled && (likely || doubt.likely < 0) && { person, likely, alias, reason: doubt.reason };
}

function doubtRow({ person, likely, alias, reason }) {
  const question = likely
    ? ["Is ", nameTag(person), " also ", nameTag(likely), "?"]
    : alias.key === person.key
      ? ["Is ", nameTag(person), " one person?"]
      : [`Is “${alias.name}” `, nameTag(person), "?"];
  const detail = `${counted(alias.uses.length, "mention")} · ${reasonAsFarAsRead(reason)}`;
  const confirm = () => addEdit("merge", alias.name, person.fileName, `${alias.name} is ${person.name}`);
  return [
    button([html("span", {}, question), html("small", {}, detail)], () => openPassages(alias.name, alias.uses), {
      class: "claim",
    }),
    likely && button("Merge", () => merge(person, likely), { class: "pill" }),
    !likely &&
      canSplit(alias, person) && [
        button("Yes", confirm, { class: "pill" }),
        button("Split off", () => split(alias, person), { class: "pill" }),
      ],
  ];
}
