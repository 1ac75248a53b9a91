// The frame around the views: the tabs, the search box, the reading limit and the theme.

const VIEWS = new Map([
  ["overview", ["Overview", overview]],
  ["character", ["Characters", characterPage]],
  ["network", ["Network", networkPage]],
  ["families", ["Families", familiesPage]],
  ["pair", ["Pairs", pairPage]],
  ["trajectories", ["Trajectories", trajectoriesPage]],
  ...(story.fullText ? [["text", ["Text", textPage]]] : []),
  ["corrections", ["Corrections", correctionsPage]],
  ["search", [null, searchPage]],
]);
const [main, tabs, searchBox, limitPicker] = ["main", "nav", "#search", "#limit"].map((name) =>
  document.querySelector(name),
);

function showView() {
  const name = VIEWS.has(route.view) ? route.view : "overview";
  const [label, page] = VIEWS.get(name);
  const focused = main.contains(document.activeElement) && document.activeElement.getAttribute("aria-label");
  const tab = ([view, [title]]) => title && link({ view }, { "aria-current": view === name && "page" }, title);
  const needsCast = !["text", "search", "corrections"].includes(name);
  const nobody = [
    heading(story.title),
    note(known.isWhole ? "No character is named more than once in this text." : "Nobody of the cast has appeared yet."),
  ];
  document.title = [name !== "overview" && (label ?? "Search"), story.title, "castlist"].filter(Boolean).join(" · ");
  document.querySelector(".book").href = addressOf({ view: "overview" });
  refill(tabs, [...VIEWS].map(tab));
  refill(main, notices(name), needsCast && !known.cast.length ? nobody : page());
  drawCharts(main);
  if (focused)
    [...main.querySelectorAll("[aria-label]")].find((node) => node.getAttribute("aria-label") === focused)?.focus();
}

function notices(view) {
  const notice = (...children) => html("p", { class: "notice", role: "status" }, children);
  const changes = link({ view: "corrections" }, {}, counted(edits.length, "change"));
  const isAhead = [route.who, route.a, route.b].some((id) => id && !known.byId(id));
  return [
    !known.isWhole && notice(`Nothing after ${chapters[known.limit].label} is shown.`),
    isAhead && notice("The character whom you asked for is not in the cast as it is shown."),
    edits.length > 0 &&
      view !== "corrections" &&
      notice(html("span", {}, `${edits.at(-1).summary}. `, changes, " to save and apply."), undoButton(), saveButton()),
  ];
}

// Later chapters are offered without their titles.
function setLimit(limit) {
  learn(limit);
  const options = chapters
    .slice(0, -1)
    .map((chapter) => new Option(chapter.index <= limit ? chapterName(chapter) : chapter.label, chapter.index));
  refill(limitPicker, new Option("the end", chapters.length - 1), options);
  limitPicker.value = limit;
}

function relearn(limit = known.limit) {
  setLimit(limit);
  choose(route.who && !known.byId(route.who) ? { who: null } : {});
}

// A link's limit holds if it is the stricter. One from this page's own history is out of date, and is passed over.
function followAddress() {
  route = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const own = known?.limit ?? stored(`limit ${story.textKey}`) ?? chapters.length - 1;
  const limit = Math.min(
    own,
    chapters.length - 1,
    history.state?.isOurs && known ? own : routeNumber("upto", 1, Infinity, Infinity) - 1,
  );
  if (limit !== known?.limit) setLimit(limit);
  dialog.close();
  searchBox.value = route.view === "search" ? (route.q ?? "") : "";
  choose({});
  const highlight = route.view === "text" && main.querySelector("mark");
  if (highlight) highlight.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

function setTheme(isDark) {
  document.documentElement.classList.toggle("dark", isDark);
  document.getElementById("theme").setAttribute("aria-pressed", isDark);
}

limitPicker.addEventListener("change", () => {
  stored(`limit ${story.textKey}`, Number(limitPicker.value));
  relearn(Number(limitPicker.value));
});
searchBox.addEventListener("input", () => {
  if (route.view !== "search") history.pushState(null, "");
  route = { view: "search" };
  choose({ q: searchBox.value });
  scrollTo(0, 0);
});
searchBox.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || route.view !== "search") return;
  event.preventDefault();
  main.querySelector(".panel a, .panel button")?.focus();
});
document.getElementById("theme").addEventListener("click", () => {
  const isDark = !document.documentElement.classList.contains("dark");
  stored("dark", isDark);
  setTheme(isDark);
});
addEventListener("keydown", (event) => {
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, svg"))
    return;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight")
    main.querySelector(`[rel=${event.key === "ArrowLeft" ? "prev" : "next"}]`)?.click();
  if (event.key !== "/") return;
  event.preventDefault();
  searchBox.select();
});
addEventListener("hashchange", followAddress);
let drawnAt = innerWidth;
addEventListener("resize", () => {
  if (drawnAt !== innerWidth) drawCharts(main);
  drawnAt = innerWidth;
});

const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.addEventListener("change", () => setTheme(stored("dark") ?? darkness.matches));
setTheme(stored("dark") ?? darkness.matches);
followAddress();
