/* The facets. Ticking a value edits the query, so the query says everything. */
(() => {
  "use strict";
  const { make } = catgen.dom;
  const { MEASURES, fold, term, rewrite } = catgen.syntax;
  const { explorer } = catgen;
  const TITLES = {
    kind: "Kind", status: "Status", tokens: "Tokens", samples: "Samples", size: "Size", modified: "Modified", has: "Findings",
    language: "Language", modality: "Modality", tag: "Tag", owner: "Owner", license: "Licence", terms: "Licence terms",
    unit: "Unit", root: "Root",
  };
  /* What to call the values of some facets. Of all that `has:` and `is:` ask, only what has a name here is offered. */
  const NAMES = new Map(Object.entries(catgen.index.names).map(([key, names]) => [key, new Map(Object.entries(names))]));
  const isTrait = (key) => key in catgen.index.traits;
  const isOffered = (key, value) => !isTrait(key) || NAMES.get(key).has(value);
  const nameOf = (key, label) => NAMES.get(key)?.get(label) ?? label;
  const [FEW, MANY] = [6, 200];

  /* The positions of the datasets that the query would find without these of its clauses, some of which may be absent. */
  explorer.positionsWithout = (result, ...dropped) =>
    (dropped.some(Boolean) ? catgen.match.select(result.clauses.filter((clause) => !dropped.includes(clause))) : result).positions;

  /* Each folded value with its spelling and its number of datasets. */
  function tally(positions, key) {
    const { references, distinct, numbered: { values, numbers, starts } } = catgen.entries.columns[key];
    if (!values.length) return new Map();
    const uses = new Uint32Array(distinct.length);
    for (let at = 0; at < positions.length; at++) uses[references[positions[at]]] += 1;
    const counts = new Uint32Array(values.length);
    for (let at = 0; at < uses.length; at++) for (let own = starts[at]; own < starts[at + 1]; own++) counts[numbers[own]] += uses[at];
    const found = values.filter(({ value, number }) => counts[number] && isOffered(key, value));
    return new Map(found.map(({ value, label, number }) => [value, { value, label, count: counts[number] }]));
  }

  function ticks(key, { state, result, unfolded, change, redraw }) {
    /* A facet's values are alternatives, so its counts are taken without its own filter. */
    const own = result.clauses.find((clause) => clause.key === key && !clause.negated && clause.values.every((value) => isOffered(key, value)));
    const values = tally(explorer.positionsWithout(result, own), key);
    const ticked = (isTrait(key) ? own?.values : own?.written) ?? [];
    for (const label of ticked) if (!values.has(fold(label))) values.set(fold(label), { value: fold(label), label, count: 0 });
    if (!values.size) return null;

    const isTicked = ({ value }) => own?.values.includes(value) ?? false;
    function toggle(option) {
      const next = isTicked(option) ? ticked.filter((label) => fold(label) !== option.value) : [...ticked, option.label];
      change({ query: rewrite(state.query, own, next.length ? term(key, ...next) : "") });
    }
    function toggleLength() {
      if (!unfolded.delete(key)) unfolded.add(key);
      redraw();
    }
    const sorted = [...values.values()].sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
    const long = sorted.length > FEW + 1;
    const shown = sorted.filter((option, rank) => !long || rank < (unfolded.has(key) ? MANY : FEW) || isTicked(option));
    const foldable = long && (unfolded.has(key) || shown.length < Math.min(sorted.length, MANY));
    return [
      shown.map((option) =>
        make("label", { title: option.label },
          make("input", { type: "checkbox", checked: isTicked(option), "data-key": `${key}:${option.value}`, onchange: () => toggle(option) }),
          make("span", null, nameOf(key, option.label)), " ",
          make("span.cg-num", null, catgen.units.digits(option.count)))),
      foldable && make("button.cg-link", { "data-key": key, "aria-expanded": unfolded.has(key), onclick: toggleLength },
        unfolded.has(key) ? "Fewer" : `${Math.min(sorted.length, MANY) - shown.length} more`),
    ];
  }

  function facet([key, title], context) {
    const body = MEASURES.includes(key) ? explorer.range(key, title, context) : ticks(key, context);
    return body && make("div.cg-facet", { role: "group", "aria-label": title },
      make("div.cg-facet__title", null, title), body, key === "tokens" && ticks("is", context));
  }

  explorer.facets = (context) => Object.entries(TITLES).map((entry) => facet(entry, context));
})();
