// The address holds the view and all its choices, so that any view can be linked to.

let route = {};

function addressOf(fields) {
  const all = { ...fields, upto: known.isWhole ? null : known.limit + 1 };
  return `#${new URLSearchParams(Object.entries(all).filter(([, value]) => value != null))}`;
}

const link = (fields, attributes, ...children) => html("a", { href: addressOf(fields), ...attributes }, children);
const go = (fields) => (location.hash = addressOf(fields));

// Notes a choice inside the view, with no new step in the history.
function remember(fields) {
  route = { ...route, ...fields };
  history.replaceState({ isOurs: true }, "", addressOf(route));
}

function choose(fields) {
  remember(fields);
  showView();
}

function routeNumber(name, least, most, otherwise) {
  const number = Number.parseInt(route[name], 10);
  return Number.isNaN(number) ? otherwise : Math.max(least, Math.min(most, number));
}

const tint = (person) => `--colour:${person.colour}`;
const characterView = (person) => ({ view: "character", who: person.id });
const pairView = ({ a, b }) => ({ view: "pair", a: a.id, b: b.id });
const textView = ({ start, end }) => ({ view: "text", at: start, to: end });
const nameTag = (person) => html("span", { class: "person", style: tint(person) }, person.name);
const nameLink = (person) => link(characterView(person), { class: "person", style: tint(person) }, person.name);
const castOptions = (people) => people.map((person) => [person.id, person.name]);
