/* The facets for numbers and dates: a histogram, and a list of bounds for each end. Choosing one edits the query. */
(() => {
  "use strict";
  const { make, afterPause } = catgen.dom;
  const { rewrite } = catgen.syntax;
  const { units } = catgen;
  const UNKNOWN = 0xffff;

  /* 1, 2, 5, 10, 20 and so on from `first`, until one is at least the catalog's largest. */
  function amounts(key, first, name) {
    const values = catgen.index[key];
    const largest = values.reduce((most, value) => Math.max(most, value), 0);
    const bounds = [first];
    while (bounds.at(-1) < largest) bounds.push([1, 2, 5][bounds.length % 3] * first * 10 ** Math.floor(bounds.length / 3));
    return { bounds, name, bins: binsOf(values, (value) => firstAtLeast(bounds, value)), lower: ">" };
  }

  function months() {
    const seen = new Map();
    const numberOf = (month) => seen.get(month) ?? seen.set(month, seen.size).size - 1;
    const inOrderSeen = binsOf(catgen.index.modified, (time) => numberOf(time.slice(0, 7)));
    const bounds = [...seen.keys()].sort();
    const ranks = [...seen.keys()].map((month) => bounds.indexOf(month));
    return { bounds, name: String, bins: inOrderSeen.map((number) => ranks[number] ?? UNKNOWN), lower: ">=" };
  }

  /* Each dataset's bin: the first bound that its value does not exceed. */
  function binsOf(values, binOf) {
    const bins = new Uint16Array(values.length);
    for (let position = 0; position < bins.length; position++) bins[position] = values[position] === null ? UNKNOWN : binOf(values[position]);
    return bins;
  }

  const SCALES = {
    tokens: () => amounts("tokens", 100, units.count),
    samples: () => amounts("samples", 10, units.count),
    size: () => amounts("size", 1000, units.size),
    modified: months,
  };

  function firstAtLeast(bounds, value) {
    let low = 0;
    let high = bounds.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (bounds[middle] < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  const scales = {};
  const scaleOf = (key) => (scales[key] ??= SCALES[key]());

  function histogram(counts, isChosen) {
    const most = Math.max(...counts);
    return make("div.cg-range__bars", { "aria-hidden": "true" }, counts.map((count, bin) => {
      const bar = make(isChosen(bin) ? "span.cg-range__chosen" : "span");
      bar.style.height = count ? `${15 + (85 * count) / most}%` : 0;
      return bar;
    }));
  }

  /* One end of a range. `own` is the query's clause for it, which may have been typed and so be none of the bounds. */
  function end({ key, operator, own, label, blank, countAt }, { state, typing, change }) {
    const { bounds, name } = scaleOf(key);
    const sign = (symbol) => ({ ">=": "≥", "<=": "≤" })[symbol] ?? symbol;
    const isOwn = (bound) => own?.operator === operator && own.bound === bound;
    const option = (bound, bin) =>
      make("option", { value: `${key}${operator}${name(bound).replace(" ", "")}` }, `${sign(operator)} ${name(bound)} (${units.digits(countAt(bin))})`);
    const onchange = (event) => change({ query: rewrite(state.query, own, event.target.value) });
    const chosen = own && make("option", { value: own.text, selected: "" }, `${sign(own.operator)} ${name(own.bound)}`);
    const list = make(own ? "select.cg-range__set" : "select", { "aria-label": label, "data-key": `${key}${operator}`, onchange },
      make("option", { value: "" }, own ? "any" : blank), chosen);
    /* Hundreds of options would hold up each keystroke. */
    const addOptions = () => bounds.forEach((bound, bin) => isOwn(bound) || list.insertBefore(option(bound, bin), own && bound < own.bound ? chosen : null));
    if (typing) afterPause(list, addOptions);
    else addOptions();
    return list;
  }

  /* Nothing where no dataset of the result has this number. Like any facet, it counts without its own filters. */
  catgen.explorer.range = (key, title, context) => {
    const { bounds, bins, lower } = scaleOf(key);
    const ownEnd = (side) => context.result.clauses.find((clause) => clause.key === key && !clause.negated && clause.operator[0] === side);
    const [from, to] = [ownEnd(">"), ownEnd("<")];
    const counts = bounds.map(() => 0);
    const positions = catgen.explorer.positionsWithout(context.result, from, to);
    for (let at = 0; at < positions.length; at++) {
      const bin = bins[positions[at]];
      if (bin !== UNKNOWN) counts[bin] += 1;
    }
    const upTo = (bin) => counts.slice(0, bin + 1).reduce((sum, count) => sum + count, 0);
    const known = upTo(counts.length);
    if (!known && !from && !to) return null;
    /* A month is in the range that starts with it, while an amount is not over itself. */
    const isDate = key === "modified";
    const [blank, countFrom] = isDate ? ["from", (bin) => known - upTo(bin - 1)] : ["over", (bin) => known - upTo(bin)];
    const isChosen = (bin) => !(from && (isDate ? bounds[bin] < from.bound : bounds[bin] <= from.bound)) && !(to && bounds[bin] > to.bound);
    return [
      histogram(counts, isChosen),
      make("div.cg-range__ends", null,
        end({ key, operator: lower, own: from, label: `${title} ${blank}`, blank, countAt: countFrom }, context),
        end({ key, operator: "<=", own: to, label: `${title} up to`, blank: "up to", countAt: upTo }, context)),
    ];
  };
})();
