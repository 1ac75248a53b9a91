// Sort the known families into trees, and each tree into rows of generations.

const GENERATIONS_ABOVE = { parent: 1, grandparent: 2, uncle_aunt: 1, cousin: 0, sibling: 0 };
const SMALL_BRANCH = 3; // people; larger families that no marriage joins are drawn apart

const likelyTie = (a, b, type) => pairOf(a, b).ties.find((tie) => tie.type === type && tie.confidence >= story.likely);

// A household with only the members whose place in it the reader knows.
function knownHousehold(household) {
  const [adults, young] = [household.partners, household.children].map((ranks) =>
    [...new Set(ranks.map(known.person))].filter(Boolean),
  );
  const tieOf = (child) =>
    [
      ...adults.map((adult) => likelyTie(adult, child, "parent")),
      ...young.map((other) => likelyTie(child, other, "sibling")),
    ].find(Boolean);
  const children = young.filter((child) => !adults.includes(child) && tieOf(child));
  const marriage = adults.length === 2 && likelyTie(...adults, "spouse");
  const partners = adults.filter((adult) => marriage || children.some((child) => likelyTie(adult, child, "parent")));
  return { partners, children, marriage, ties: children.map(tieOf) };
}

// Each tree is { levels, homes, links }: people's rows, the households, and the ties that pass through unnamed kin.
function findTrees() {
  const homes = story.households.map(knownHousehold).filter((home) => home.partners.length + home.children.length > 1);
  const trees = new Map();
  const treeOf = (person) => trees.get(person) ?? trees.set(person, { levels: new Map([[person, 0]]) }).get(person);
  function join(upper, lower, rows) {
    const [kept, absorbed] = [treeOf(upper), treeOf(lower)];
    if (kept === absorbed) return false;
    const shift = kept.levels.get(upper) + rows - absorbed.levels.get(lower);
    for (const [person, level] of absorbed.levels) {
      kept.levels.set(person, level + shift);
      trees.set(person, kept);
    }
    return true;
  }
  for (const { partners, children } of homes) {
    for (const child of children) {
      join(children[0], child, 0);
      for (const partner of partners) join(partner, child, 1);
    }
  }
  for (const { partners } of homes) if (partners.length === 2) join(...partners, 0);
  const isSmall = (person) => (trees.get(person)?.levels.size ?? 1) <= SMALL_BRANCH;
  const links = [...known.pairs.values()]
    .flatMap((pair) => pair.ties)
    .filter((tie) => tie.type in GENERATIONS_ABOVE && tie.confidence >= story.likely)
    .sort((a, b) => a.premises.length - b.premises.length || b.confidence - a.confidence)
    .filter((tie) => (isSmall(tie.a) || isSmall(tie.b)) && join(tie.a, tie.b, GENERATIONS_ABOVE[tie.type]));
  return [...new Set(known.cast.map((person) => trees.get(person)))]
    .filter((tree) => tree?.levels.size > 1)
    .map(({ levels }) => ({
      levels,
      homes: homes.filter((home) => levels.has(home.partners[0] ?? home.children[0])),
      links: links.filter((tie) => levels.has(tie.a)),
    }));
}

// Each person's column and row. Partners stand side by side; a row's order and spacing keep the lines short.
function arrange(tree) {
  const lengthOf = (columns) => {
    const reach = (xs) => Math.max(...xs) - Math.min(...xs);
    const centre = (people) => (people.length ? [mean(people, (person) => columns.get(person))] : []);
    const bars = tree.homes.map((home) =>
      reach([...centre(home.partners), ...home.children.map((child) => columns.get(child))]),
    );
    return (
      sum(bars) +
      sum(tree.links, ({ a, b }) => Math.abs(columns.get(a) - columns.get(b))) +
      reach([...columns.values()])
    );
  };
  const tries = [1, 2, 3, 5, 7, 11, 13, 17]
    .map((stride) => settle(tree, stride))
    .map((columns) => [columns, lengthOf(columns)]);
  const [columns] = largest(tries, ([, length]) => -length);
  const [left, top] = [Math.min(...columns.values()), Math.min(...tree.levels.values())];
  return new Map([...columns].map(([person, x]) => [person, { column: x - left, row: tree.levels.get(person) - top }]));
}

// Runs of partners in one row. Somebody who marries twice stands between the two.
function couplesOf({ levels, homes }) {
  const runs = new Map([...levels.keys()].map((person) => [person, [person]]));
  for (const [a, b] of homes.map((home) => home.partners)) {
    if (!b || levels.get(a) !== levels.get(b) || runs.get(a) === runs.get(b)) continue;
    const [first, second] = [runs.get(a), runs.get(b)];
    const run = [...(first[0] === a ? first.reverse() : first), ...(second[0] === b ? second : second.reverse())];
    for (const person of run) runs.set(person, run);
  }
  return [...new Set(runs.values())];
}

// Sweeps down and up from one starting order, which `stride` shuffles.
function settle(tree, stride) {
  const { levels, homes, links } = tree;
  const runs = couplesOf(tree);
  const columns = new Map(runs.flatMap((run, index) => run.map((person) => [person, (index * stride) % 19])));
  const rows = [...grouped(runs, (run) => levels.get(run[0]))].sort(([a], [b]) => a - b).map(([, row]) => row);
  const centre = (people) => mean(people, (person) => columns.get(person));
  const born = new Map(
    homes.flatMap((home) =>
      home.children.map((child) => [child, home.partners.length ? home.partners : home.children]),
    ),
  );
  const raising = grouped(
    homes.flatMap((home) => (home.children.length ? home.partners.map((who) => [who, home]) : [])),
    ([who]) => who,
  );
  const linked = grouped(
    links.flatMap(({ a, b }) => [
      [a, b],
      [b, a],
    ]),
    ([who]) => who,
  );
  const above = (person) => (born.has(person) ? [centre(born.get(person))] : []);
  const below = (person) => (raising.get(person) ?? []).map(([, home]) => centre(home.children));
  const beside = (person) => (linked.get(person) ?? []).map(([, other]) => columns.get(other));
  const wish = (run, ...pulls) => mean(pulls.map((pull) => run.flatMap(pull)).find((xs) => xs.length) ?? [centre(run)]);
  for (let sweep = 0; sweep < 9; sweep++) {
    const isDown = sweep % 2 === 1;
    for (const row of isDown ? rows : rows.toReversed()) {
      const leaning = (run) => wish(run, above, below, beside) + 1e-3 * wish(run, beside, below);
      const order = new Map(row.map((run) => [run, leaning(run)]));
      row.sort((a, b) => order.get(a) - order.get(b));
      for (const run of row) if (wish([run[0]], above) > wish([run.at(-1)], above)) run.reverse();
      const wishes = row.map((run) => (isDown ? wish(run, above, below, beside) : wish(run, below, above, beside)));
      spaced(row, wishes).forEach((x, index) => row[index].forEach((person, at) => columns.set(person, x + at)));
    }
  }
  return columns;
}

// The left ends that bring each run's middle nearest to its wish, in order and without overlap.
function spaced(runs, wishes) {
  const blocks = [];
  let before = 0;
  const offsets = runs.map((run, index) => {
    blocks.push({ total: wishes[index] - (run.length - 1) / 2 - before, count: 1 });
    while (blocks.length > 1 && blocks.at(-2).total / blocks.at(-2).count > blocks.at(-1).total / blocks.at(-1).count) {
      const { total, count } = blocks.pop();
      blocks.at(-1).total += total;
      blocks.at(-1).count += count;
    }
    return (before += run.length) - run.length;
  });
  return blocks.flatMap(({ total, count }) => Array(count).fill(total / count)).map((x, index) => x + offsets[index]);
}
