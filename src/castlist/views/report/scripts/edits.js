// Corrections made in the page. Each is one line of the corrections file, and is kept until that file is applied.

let edits = stored(`edits ${story.key}`) ?? [];

const lineOf = ({ action, subject, value }) => `${action}: ${subject}${value ? ` -> ${value}` : ""}`;

function setEdits(changed) {
  edits = changed;
  stored(`edits ${story.key}`, edits);
  relearn();
}

// `summary` is in the names on show, which under a reading limit may not be the file's.
function addEdit(action, subject, value, summary) {
  setEdits([...edits, { action, subject, value, summary }]);
}

// A report may be shared, so it holds none of the reader's own files. The changes go into a new one beside them,
// and castlist applies such files in the order of their names.
function saveCorrections() {
  const [day, time, thousandths] = new Date().toISOString().replace(/[-:Z]/g, "").split(/[T.]/);
  const lines = ["# Saved from the report. Put this file beside corrections.txt, under this name.", ...edits.map(lineOf)];
  download(`corrections-${day}-${time}-${thousandths}.txt`, "text/plain;charset=utf-8", `${lines.join("\n")}\n`);
}

function merge(person, host) {
  const summary = `${person.name} is ${host.name}`;
  if (person.isNameless) addEdit("narrator", host.fileName, null, summary);
  else addEdit("merge", person.fileName, host.fileName, summary);
}

const split = (alias, person) => addEdit("split", alias.name, null, `${alias.name} is not ${person.name}`);
const canSplit = (alias, person) => alias.key !== person.key && person.aliases.length > 1;

// The cast as the edits leave it. One who is merged has a `host`, and one who is ignored has a null one.
function editedCast() {
  const newPerson = (character, rank) => ({ ...character, rank, fileName: character.name, host: undefined });
  const people = story.characters.map(newPerson);
  const splitOff = new Map();
  const called = (name) => people.filter((person) => person.host === undefined && person.fileName === name);
  for (const { action, subject, value } of edits) {
    if (action === "split") {
      const { key } = story.characters.flatMap((each) => each.aliases).find((alias) => alias.name === subject);
      const character = { id: `split-${people.length}`, name: subject, key, aliases: [{ key }], words: [] };
      people.push(newPerson(character, people.length));
      splitOff.set(key, people.at(-1));
      continue;
    }
    const hosts = called(action === "narrator" ? subject : value);
    for (const person of action === "narrator" ? people.filter((each) => !each.aliases.length) : called(subject)) {
      const host = hosts.find((each) => each.story === person.story) ?? hosts[0];
      if (action === "rename") Object.assign(person, { name: value, fileName: value, isRenamed: true });
      else if (action === "ignore") person.host = null;
      else if (host && host !== person) {
        person.host = host;
        host.isNarrator ||= person.isNarrator;
      }
    }
  }
  return { people, splitOff };
}
