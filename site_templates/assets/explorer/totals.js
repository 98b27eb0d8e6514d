/* Sums over datasets. Missing ones are left out, linked files count once, and what is not exact is told apart. */
(() => {
  "use strict";
  const { make } = catgen.dom;
  const { units } = catgen;

  /* The sum of one measure, such as tokens, with how much of it has each basis but `exact`. */
  class Count {
    sum = 0;
    known = 0;
    unknown = 0;
    inexact = new Map();

    add(count, basis) {
      if (count === null) {
        this.unknown += 1;
        return;
      }
      this.known += 1;
      this.sum += count;
      if (basis !== null && basis !== "exact") this.inexact.set(basis, (this.inexact.get(basis) ?? 0) + count);
    }

    get basis() {
      return this.inexact.has("estimated") ? "estimated" : this.inexact.size ? "partly inexact" : null;
    }

    get value() {
      return this.known ? this.sum : null;
    }
  }

  /* Shaped like a dataset where the table needs it: a sum is null if nothing in it is known. */
  function sum(datasets) {
    const [samples, tokens, size] = [new Count(), new Count(), new Count()];
    let missing = 0;
    let linked = 0;
    for (let at = 0; at < datasets.length; at++) {
      const dataset = datasets[at];
      if (dataset.status === "missing") {
        missing += 1;
        continue;
      }
      samples.add(dataset.samples, dataset.basis.samples);
      tokens.add(dataset.tokens, dataset.basis.tokens);
      if (dataset.size !== null) size.add(dataset.size - dataset.chargedElsewhere, null);
      linked += dataset.chargedElsewhere;
    }
    return {
      count: datasets.length, missing, linked, samples: samples.value, tokens: tokens.value, size: size.value,
      basis: { samples: samples.basis, tokens: tokens.basis }, counts: { samples, tokens },
    };
  }

  /* `Samples: 1.2M estimated, 300 declared, unknown for 4 datasets.` */
  function caveat(total, key, counted) {
    const { inexact, unknown } = total.counts[key];
    const parts = [...inexact].map(([basis, count]) => `${units.count(count)} ${basis}`);
    if (unknown) parts.push(["unknown for ", counted(unknown, "dataset", `no:${key} -status:missing`)]);
    return parts.length > 0 && [key === "samples" ? "Samples: " : "Tokens: ", parts.map((part, at) => [at > 0 && ", ", part]), "."];
  }

  const figure = (value, label, title = null) => make("span.cg-totals__figure", { title }, make("b", null, value), label ? ` ${label} ` : " ");

  /* The figures in a row, with their caveats beneath. Given `narrow`, a count of datasets calls it with its filter. */
  function view(datasets, narrow) {
    const counted = (count, noun, filter) =>
      narrow ? make("button.cg-link", { onclick: () => narrow(filter) }, units.plural(count, noun)) : units.plural(count, noun);
    const total = sum(datasets);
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
