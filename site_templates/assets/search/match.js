/* Which datasets a query finds, and in what order. The twin of `catgen/catalog/query/match.py`. */
(() => {
  "use strict";
  const { MEASURES, isSought, parse } = catgen.syntax;
  const { entries, scores } = catgen;
  const { datasets, columns } = entries;
  const [MEETS, UNKNOWN, FAILS] = [0, 1, 2];
  const BEST_SCORE = 100;
  const SIDES = ["<", "=", ">"];

  /* What follows `base` in `path`: empty if they are the same, null if `path` lies elsewhere. */
  function below(base, path) {
    const folder = base.endsWith("/") ? base.replace(/\/+$/, "") : base;
    if (path === folder) return "";
    if (folder === ".") return /^(\/|\.\.(\/|$))|:\/\//.test(path) ? null : path;
    return path[folder.length] === "/" && path.startsWith(folder) ? path.slice(folder.length + 1) : null;
  }

  /* A mask has a number for each dataset's position: not 0 where the dataset has what was asked. */
  function maskOf(test) {
    const mask = new Uint8Array(datasets.length);
    for (let position = 0; position < mask.length; position++) mask[position] = test(datasets[position]);
    return mask;
  }

  const byLabels = (key, judge) => columns[key].spread(columns[key].judged(judge));
  const hasLabel = (key, value) => byLabels(key, (labels) => labels.text.includes(value) && labels.folded.includes(value));

  /* The masks of one value of a clause, any of which will do. */
  function masksOf(key, value) {
    if (catgen.index.idKeys.includes(key)) return hasLabel("related", `${key}:${value}`);
    switch (key) {
      case "word":
        return scores.forWord(value).scores;
      case "name":
        return maskOf(({ position }) => entries.foldedNames().textAt(position) === value);
      case "in":
        return maskOf(({ path }) => below(value, path)?.includes("/") === false);
      case "under":
        return maskOf(({ path }) => below(value, path) !== null);
      case "no":
        return MEASURES.includes(value) ? maskOf((dataset) => dataset[value] === null) : byLabels(value, ({ text }) => !text);
      case "license":
        return [hasLabel("license", value), hasLabel("terms", value)];
      case "field":
        return columns.field.spread(columns.field.judgedWhere(scores.fieldNamed(value), value, () => true));
      default:
        return hasLabel(key, value);
    }
  }

  function hasId({ key, values }) {
    const ids = new Set(key === "id" ? values : catgen.index.copies.filter((set) => values.some((id) => set.includes(id))).flat());
    return maskOf(({ id }) => ids.has(id));
  }

  function byValues(clause) {
    const { key, values, negated } = clause;
    const verdicts = new Uint8Array(datasets.length).fill(negated ? MEETS : FAILS);
    for (const mask of key === "id" || key === "copies" ? [hasId(clause)] : values.flatMap((value) => masksOf(key, value))) {
      for (let position = 0; position < mask.length; position++) if (mask[position]) verdicts[position] = negated ? FAILS : MEETS;
    }
    return verdicts;
  }

  /* A date such as `2026-01` equals every time that starts with it, and those all sort before `2026-01~`. */
  function byMeasure({ key, operator, bound, negated }) {
    const [measures, highest] = [catgen.index[key], key === "modified" ? `${bound}~` : bound];
    const [ifLess, ifEqual, ifMore] = SIDES.map((side) => (operator.includes(side) === negated ? FAILS : MEETS));
    const verdicts = new Uint8Array(measures.length);
    for (let position = 0; position < verdicts.length; position++) {
      const measure = measures[position];
      verdicts[position] = measure === null ? UNKNOWN : measure < bound ? ifLess : measure > highest ? ifMore : ifEqual;
    }
    return verdicts;
  }

  const verdictsOf = scores.remembering((_, clause) => (MEASURES.includes(clause.key) ? byMeasure : byValues)(clause));

  /* The positions of the datasets that meet all clauses, in the catalog's order. */
  function select(clauses) {
    const worst = new Uint8Array(datasets.length);
    for (const clause of clauses) {
      const verdicts = verdictsOf(JSON.stringify(clause), clause);
      for (let position = 0; position < worst.length; position++) if (verdicts[position] > worst[position]) worst[position] = verdicts[position];
    }
    const positions = new Uint32Array(worst.length);
    let [found, unknown] = [0, 0];
    for (let position = 0; position < worst.length; position++) {
      if (worst[position] === MEETS) positions[found++] = position;
      else if (worst[position] === UNKNOWN) unknown += 1;
    }
    return { positions: positions.subarray(0, found), unknown };
  }

  /* Scores are few and small, so datasets are counted into their places, which is quicker than sorting them. */
  function ranked(positions, words) {
    const isPresent = byLabels("status", ({ text }) => text !== "missing");
    const bonus = words.length * BEST_SCORE + 1;
    const totals = new Uint32Array(positions.length);
    for (let at = 0; at < positions.length; at++) totals[at] = isPresent[positions[at]] * bonus;
    for (const word of words) {
      const known = scores.forWord(word).scores;
      for (let at = 0; at < positions.length; at++) totals[at] += known[positions[at]];
    }
    const places = new Uint32Array(2 * bonus);
    for (let at = 0; at < totals.length; at++) places[totals[at]] += 1;
    for (let total = places.length - 1, place = 0; total >= 0; total--) [places[total], place] = [place, place + places[total]];
    const order = new Array(positions.length);
    for (let at = 0; at < positions.length; at++) order[places[totals[at]]++] = datasets[positions[at]];
    return order;
  }

  function run(clauses) {
    const { positions, unknown } = select(clauses);
    const words = clauses.filter(isSought).map((clause) => clause.values[0]);
    return { datasets: ranked(positions, words), positions, unknown, clauses, words, near: new Map() };
  }

  function forgivingTypos(clauses) {
    const result = run(clauses);
    if (result.datasets.length || result.unknown || entries.awaited()) return result;
    const near = new Map(result.words.map((word) => [word, entries.vocabulary.respell(word)]).filter(([word, spelt]) => word !== spelt));
    if (!near.size) return result;
    const respelt = (clause) => ({ ...clause, values: [near.get(clause.values[0]) ?? clause.values[0]] });
    const second = run(clauses.map((clause) => (isSought(clause) ? respelt(clause) : clause)));
    return second.datasets.length ? { ...second, near } : result;
  }

  const readsSupplements = ({ key, values }) =>
    key === "word" || (key === "no" ? values : [key]).some((each) => entries.longKeys.includes(each));

  /* Malformed filters are skipped and listed in `errors`: while typing, most filters are malformed for a moment.
     A result `isPartial` if the supplements that have yet to arrive may change it. */
  function search(query) {
    const { clauses, errors } = parse(query);
    const result = forgivingTypos(clauses);
    const isPartial = entries.awaited() > 0 && clauses.some(readsSupplements);
    return { ...result, errors, isPartial, hints: catgen.hints(clauses, !(result.datasets.length || result.unknown || isPartial)) };
  }

  catgen.match = { below, select, search };
})();
