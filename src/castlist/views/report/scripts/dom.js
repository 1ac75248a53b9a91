// Building blocks. The book's words reach the page only as text nodes and attribute values, never as markup.

function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);
const html = (tag, attributes, ...children) => furnish(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const refill = (node, ...children) => node.replaceChildren(...present(children));

const button = (label, onclick, attributes) => html("button", { type: "button", onclick, ...attributes }, label);
const note = (...children) => html("p", { class: "note" }, children);
const panel = (title, ...children) => html("section", { class: "panel" }, html("h2", {}, title), children);
const heading = (...children) => html("h1", {}, children);

// `options` are pairs of a value and a label.
function picker(label, options, chosen, onpick) {
  const choices = options.map(([value, name]) => html("option", { value, selected: value === chosen && "" }, name));
  return html("select", { "aria-label": label, onchange: (event) => onpick(event.target.value) }, choices);
}

// The first items, and more at each press of a button.
function growingList(items, shownAtFirst, render, attributes) {
  const list = html("ul", { class: "rows", ...attributes });
  const more = button("", () => grow(Math.max(40, shownAtFirst)), { class: "pill more" });
  function grow(count) {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + count).map((item) => html("li", {}, render(item))));
    more.textContent = `Show more (${numeral(items.length - list.children.length)} left)`;
    more.hidden = list.children.length >= items.length;
  }
  grow(items.length === shownAtFirst + 1 ? items.length : shownAtFirst);
  return [list, more];
}

function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A mail program's preview may forbid storage. The page then works, but forgets.
function stored(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`castlist ${name}`, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(`castlist ${name}`));
  } catch {
    return null;
  }
}

const numerals = new Intl.NumberFormat("en");
const numeral = (number) => numerals.format(number);
const counted = (number, noun, plural = `${noun}s`) => `${numeral(number)} ${number === 1 ? noun : plural}`;
const sum = (items, value = (item) => item) => items.reduce((total, item) => total + value(item), 0);
const mean = (items, value) => sum(items, value) / items.length;
const largest = (items, value) => items.reduce((best, item) => (value(item) > value(best) ? item : best), items[0]);
const listed = (items) => items.map((item, at) => [at === 0 ? "" : at === items.length - 1 ? " and " : ", ", item]);

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}
