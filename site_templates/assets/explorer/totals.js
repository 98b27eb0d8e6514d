/* Sums over datasets. Missing ones are left out, linked files count once, and what is not exact is told apart. */
(() => {
  "use strict";
  const { make } = catgen.dom;
  const { index, units } = catgen;
  const { columns } = catgen.entries;

  /* The sum of samples or tokens at these positions, with how much of it has each basis but `exact`. */
  function countOf(key, positions) {
    const [values, { references, distinct }] = [index[key], columns[`${key}Basis`]];
    const [sums, known] = [new Float64Array(distinct.length), new Uint32Array(distinct.length)];
    for (let at = 0; at < positions.length; at++) {
      const position = positions[at];
      if (values[position] === null) continue;
      sums[references[position]] += values[position];
      known[references[position]] += 1;
    }
    const byBasis = distinct.map(({ lines }, at) => [lines, sums[at]]).filter((_, at) => known[at]);
    const inexact = new Map(byBasis.filter(([basis]) => basis && basis !== "exact"));
    return {
      value: byBasis.length ? sums.reduce((a, b) => a + b) : null,
      basis: inexact.has("estimated") ? "estimated" : inexact.size ? "partly inexact" : null,
      unknown: positions.length - known.reduce((a, b) => a + b), inexact,
    };
  }

  const charges = new Float64Array(index.ids.length);
  for (const [position, bytes] of Object.entries(index.chargedElsewhere)) charges[position] = bytes;

  function sizeOf(positions) {
    let [size, linked, known] = [0, 0, 0];
    for (let at = 0; at < positions.length; at++) {
      const position = positions[at];
      linked += charges[position];
      if (index.size[position] === null) continue;
      size += index.size[position] - charges[position];
      known += 1;
    }
    return { size: known ? size : null, linked };
  }

  /* Shaped like a dataset where the table needs it: a sum is null if nothing in it is known. */
  function sumAt(positions) {
    const { references, distinct } = columns.status;
    const missingStatus = distinct.findIndex(({ lines }) => lines === "missing");
    const room = new Uint32Array(positions.length);
    let found = 0;
    for (let at = 0; at < positions.length; at++) if (references[positions[at]] !== missingStatus) room[found++] = positions[at];
    const present = room.subarray(0, found);
    const [samples, tokens] = [countOf("samples", present), countOf("tokens", present)];
    return {
      count: positions.length, missing: positions.length - found, samples: samples.value, tokens: tokens.value, ...sizeOf(present),
      basis: { samples: samples.basis, tokens: tokens.basis }, counts: { samples, tokens },
    };
  }

  const sum = (datasets) => sumAt(new Uint32Array(datasets.map(({ position }) => position)));

  /* `Samples: 1.2M estimated, 300 declared, unknown for 4 datasets.` */
  function caveat(total, key, counted) {
    const { inexact, unknown } = total.counts[key];
    const parts = [...inexact].map(([basis, count]) => `${units.count(count)} ${basis}`);
    if (unknown) parts.push(["unknown for ", counted(unknown, "dataset", `no:${key} -status:missing`)]);
    return parts.length > 0 && [key === "samples" ? "Samples: " : "Tokens: ", parts.map((part, at) => [at > 0 && ", ", part]), "."];
  }

  const figure = (value, label, title = null) => make("span.cg-totals__figure", { title }, make("b", null, value), label ? ` ${label} ` : " ");

  /* The figures in a row, with their caveats beneath. Given `narrow`, a count of datasets calls it with its filter. */
  function view(positions, narrow) {
    const counted = (count, noun, filter) =>
      narrow ? make("button.cg-link", { onclick: () => narrow(filter) }, units.plural(count, noun)) : units.plural(count, noun);
    const total = sumAt(positions);
    const counts = ["samples", "tokens"].filter((key) => total[key] !== null);
    const caveats = counts.map((key) => caveat(total, key, counted)).filter(Boolean);
    if (total.linked) caveats.push(`${units.size(total.linked)} of linked files are counted once, under the datasets that hold them.`);
    if (total.missing) caveats.push(["Totals leave out ", counted(total.missing, "missing dataset", "status:missing"), "."]);
    return [
      figure(units.digits(total.count), total.count === 1 ? "dataset" : "datasets"),
      counts.map((key) => figure(units.count(total[key], total.basis[key]), key, units.digits(total[key]))),
      total.size !== null && figure(units.size(total.size), "", `${units.digits(total.size)} bytes`),
      caveats.length > 0 && make("span.cg-totals__caveats", null, caveats.map((each, at) => [at > 0 && " ", make("span", null, each)])),
    ];
  }

  catgen.explorer.totals = { sum, figure, view };
})();
