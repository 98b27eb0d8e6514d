/* How well a word matches each dataset. The twin of `_Entry.score` in `catgen/catalog/query/match.py`. */
(() => {
  "use strict";
  const { entries } = catgen;
  const { datasets, columns } = entries;
  const [IN_README, IN_FILE, IN_ID, IN_PROSE] = [1, 2, 3, 5];
  const [LINE_START, LINE_END] = ["(?<![^\\n])", "(?![^\\n])"];
  const { escaped } = catgen.Word;
  const UNJUDGED = 255;
  const REMEMBERED = 64;

  /* `work` for each key, but once only: facets ask about the same clauses again, and so does the next keystroke. */
  function remembering(work) {
    const recent = new Map();
    return (name, ...rest) => {
      const key = `${entries.awaited()} ${name}`; /* a new supplement outdates all */
      if (!recent.has(key)) recent.set(key, work(name, ...rest));
      if (recent.size > REMEMBERED) recent.delete(recent.keys().next().value);
      return recent.get(key);
    };
  }

  /* Matches the text as a whole line, or with one of these characters before or after it. */
  const bounded = (text, before = "", after = "") => new RegExp(`${escaped(text)}(?![^\\n${after}])(?<=(?<![^\\n${before}])${escaped(text)})`);
  const fieldNamed = (name) => bounded(name, ".");

  function scoreByPath(word, raise, scores) {
    const { stem, anywhere, isShort } = word;
    const paths = entries.foldedPaths();
    const byWholeNames = (path) => (path === stem ? 100 : word.isPath && path.endsWith(`/${stem}`) ? 80 : 20);
    const asName = bounded(stem, "/", "/");
    const rank = (path) => (asName.test(path) ? byWholeNames(path) : 10);
    if (isShort) {
      for (let position = 0; position < scores.length; position++) if (scores[position] < 10 && anywhere.test(paths.textAt(position))) scores[position] = 10;
      if (paths.mayName(stem)) paths.find(asName, (position) => raise(position, byWholeNames(paths.textAt(position))));
    } else {
      paths.find(anywhere, (position) => raise(position, rank(paths.textAt(position))), stem);
    }
    if (!word.isPath) return;
    /* Only a path that ends or starts with one of the word's folders needs a closer look. */
    const folder = `(?:${stem.split("/").filter(Boolean).map(escaped).join("|") || "/"})`;
    paths.find(folder + LINE_END, (position) => word.leadsInto(paths.textAt(position)) && raise(position, 90));
    if (word.isFullPath) paths.find(`${LINE_START}(?:\\.+/)*${folder}/`, (position) => word.leadsAbove(paths.textAt(position)) && raise(position, 20));
  }

  function scoreByName({ text, stem, anywhere, atWordStart }, raise) {
    if (/^[0-9]+$/.test(text)) catgen.index.ids.forEach((id, position) => id.includes(text) && raise(position, id === text ? 100 : IN_ID));
    const names = entries.foldedNames();
    const [atStart, whole] = [new RegExp(`^${anywhere.source}`), new RegExp(`^${anywhere.source}$`)];
    const byWordStart = (name) => (!atStart.test(name) ? 40 : name === stem ? 80 : whole.test(name) ? 70 : 50);
    names.find(anywhere, (position) => raise(position, 30), stem);
    names.find(atWordStart, (position) => raise(position, byWordStart(names.textAt(position))), stem);
  }

  function scoreByLabels({ stem, anywhere, isShort }, scores) {
    const line = bounded(stem);
    const ranks = { tag: [line, 20], kind: [line, 15], part: [line, 15], field: [fieldNamed(stem), 15], description: [] };
    for (const [key, [whole, ifWhole]] of Object.entries(ranks)) {
      const best = whole && (!isShort || columns[key].mayName(stem)) ? ifWhole : IN_PROSE;
      const { references, distinct } = columns[key];
      const rank = ({ text }) => (best > IN_PROSE && whole.test(text) ? best : IN_PROSE);
      const verdicts = isShort ? new Uint8Array(distinct.length).fill(UNJUDGED) : columns[key].judgedWhere(anywhere, stem, rank);
      for (let position = 0; position < scores.length; position++) {
        if (scores[position] >= best) continue;
        const at = references[position];
        if (verdicts[at] === UNJUDGED) verdicts[at] = anywhere.test(distinct[at].text) ? rank(distinct[at]) : 0;
        if (verdicts[at] > scores[position]) scores[position] = verdicts[at];
      }
    }
  }

  /* A word of a query with `scores`, by position and 0 where it does not match. */
  const forWord = remembering((text) => {
    const word = new catgen.Word(text);
    const scores = new Uint8Array(datasets.length);
    const raise = (position, score) => score > scores[position] && (scores[position] = score);
    /* A letter or two is in most names already, so only the paths and labels of the other datasets are then read. */
    scoreByName(word, raise);
    scoreByPath(word, raise, scores);
    scoreByLabels(word, scores);
    const inside = (postings, score) => {
      if (word.isShort) return () => null;
      const numbers = postings.firstMatches(word.atWordStart, datasets.length);
      for (let position = 0; position < numbers.length; position++) if (numbers[position] && scores[position] < score) scores[position] = score;
      return ({ position }) => (scores[position] === score ? postings.wordOf(position, numbers[position]) : null);
    };
    /* These give the file name, or the word of the README, by which alone a dataset matches. */
    return { word, scores, fileOf: inside(entries.files, IN_FILE), mentionOf: inside(entries.readmes, IN_README) };
  });

  catgen.scores = { fieldNamed, forWord, remembering };
})();
