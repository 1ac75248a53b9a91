// Search in the names, the chapters' titles and the text.

const MOST_HITS = 2000;
const LIKE_LETTERS = ["'‘’", '"“”', "aàáâãäå", "cç", "eèéêë", "iìíîï", "nñ", "oòóôõö", "uùúûü", "yýÿ"];

const foldForSearch = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

// A pattern to which case, accents and the shape of quotation marks make no difference.
function searchPattern(query) {
  function loosely(letter) {
    const alike = LIKE_LETTERS.find((letters) => letters.includes(letter));
    return alike ? `[${alike}]` : letter === " " ? "\\s+" : letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  }
  return new RegExp(Array.from(query.toLowerCase().replace(/\s+/g, " "), loosely).join(""), "gi");
}

function searchPage() {
  const query = (route.q ?? "").trim();
  if (!query) return [heading("Search"), note("Type a name, or words of the book.")];
  const matches = (words) => foldForSearch(words).includes(foldForSearch(query));
  const people = known.cast.filter((person) => [person, ...person.aliases].some(({ name }) => matches(name)));
  const titled = story.fullText
    ? chapters.slice(0, known.limit + 1).filter((chapter) => matches(chapterName(chapter)))
    : [];
  const hits = [];
  for (const { index, 0: found } of text.slice(0, known.end).matchAll(searchPattern(query))) {
    if (hits.push({ start: index, end: index + found.length }) === MOST_HITS) break;
  }
  const personRow = (person) =>
    html("span", {}, nameLink(person), html("small", {}, person.aliases.map(({ name }) => name).join(", ")));
  const chapterRow = (chapter) => link({ view: "text", at: chapter.start }, {}, chapterName(chapter));
  const hitRow = (hit) => quotation(hit, `“${query}”`, surroundings(hit, 90));
  const where = story.fullText ? "the text" : "the quoted passages";
  return [
    html("div", { class: "title" }, heading(`Search for “${query}”`)),
    people.length > 0 && panel("Characters", growingList(people, 5, personRow)),
    titled.length > 0 && panel("Chapters", growingList(titled, 3, chapterRow)),
    panel(
      `${hits.length === MOST_HITS ? "At least " : ""}${counted(hits.length, "place")} in ${where}`,
      growingList(hits, 12, hitRow),
    ),
  ];
}
