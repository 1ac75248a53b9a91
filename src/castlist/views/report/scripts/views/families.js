// The family trees.

const TREES_AT_FIRST = 4;

function familiesPage() {
  const trees = findTrees();
  const shown = route.all ? trees : trees.slice(0, TREES_AT_FIRST);
  const key =
    "A double line is a marriage, and children hang from their parents. Women's boxes are round and men's square. " +
    "Dashed lines are less sure, and dotted ones pass through kin whom the book does not name. Click a line for its passage.";
  function treePanel(tree) {
    const name = `The family of ${known.cast.find((person) => tree.levels.has(person)).name}`;
    return panel(name, treeChart(name, tree));
  }
  const more = button(`Show all ${trees.length} families`, () => choose({ all: 1 }), { class: "pill more" });
  return [
    html("div", { class: "title" }, heading("Family trees")),
    note(trees.length ? key : "No parents, siblings or marriages are clear enough to draw."),
    shown.map(treePanel),
    shown.length < trees.length && more,
  ];
}
