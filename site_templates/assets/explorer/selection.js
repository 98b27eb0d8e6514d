/* Which datasets are ticked, and their weights. The tab remembers them; the URL shows them, so that they can be shared.

   A mix maps each dataset to its weight, which is NaN if what was typed is none. In text it is `711,712*2`, or the
   name of a saved mix. */
(() => {
  "use strict";
  const STORAGE_KEY = `catgen-mix ${catgen.links.page("")}`;
  const WEIGHT = /^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
  const savedMixes = new Map(JSON.parse(document.querySelector("[data-saved-mixes]")?.dataset.savedMixes ?? "[]").map((each) => [each.name, each]));

  let datasetsById = null; /* most visits tick nothing */
  const byId = (id) => (datasetsById ??= new Map(catgen.entries.datasets.map((dataset) => [dataset.id, dataset]))).get(id);

  /* The mix as text, the saved mix that it started from, and the same of the one that Undo brings back. */
  let kept = { text: "", origin: null, earlier: null };

  /* An entry of the history that is returned to holds the mix as it was then, which must not replace today's. */
  let returnedTo = performance.getEntriesByType("navigation")[0]?.type === "back_forward" ? location.href : null;
  addEventListener("popstate", () => (returnedTo = location.href));
  addEventListener("pageshow", ({ persisted }) => persisted && (returnedTo = location.href));

  /* A browser may deny storage. The mix then lasts as long as the page, and in its URL. */
  function recall() {
    try {
      kept = JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? kept;
      return sessionStorage.getItem(STORAGE_KEY) !== null;
    } catch {
      return false;
    }
  }

  function keep(changes) {
    kept = { ...kept, ...changes };
    selection.unknown = [];
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
    } catch {
      /* see `recall` */
    }
  }

  function weightOf(text) {
    const weight = WEIGHT.test(text.trim()) ? Number(text) : NaN;
    return weight === 0 || (weight >= 1e-6 && weight <= 1e6) ? weight : NaN;
  }

  const itemsOf = (text) => text.split(",").filter(Boolean).map((item) => item.split("*"));
  const parse = (text) => new Map(itemsOf(text).filter(([id]) => byId(id)).map(([id, weight = "1"]) => [byId(id), weightOf(weight)]));
  const textOf = (mix) => [...mix].map(([{ id }, weight]) => (weight === 1 ? id : `${id}*${Number.isNaN(weight) ? "" : weight}`)).join(",");

  /* Put another mix in this one's place, so that Undo can bring it back. */
  function replace(text, origin = null) {
    const earlier = kept.text && kept.text !== text ? { text: kept.text, origin: kept.origin } : null;
    keep({ text, origin, earlier });
    return parse(text);
  }

  function undo() {
    keep({ ...kept.earlier, earlier: null });
    return parse(kept.text);
  }

  const saved = () => savedMixes.get(kept.origin);

  /* The mix to show, given the URL's `mix`. `selection.unknown` then lists what that names and the catalog lacks. */
  function read(given) {
    const isRemembered = recall();
    if (!given || given === asParameter() || (isRemembered && returnedTo === location.href)) return parse(kept.text);
    const named = byId(given) ? null : savedMixes.get(given);
    const text = named?.text ?? given;
    const mix = replace(textOf(parse(text)), named?.name);
    selection.unknown = itemsOf(text).map(([id]) => id).filter((id) => !byId(id));
    return mix;
  }

  const asParameter = () => (saved()?.text === kept.text && !byId(kept.origin) ? kept.origin : kept.text);

  /* Remember the mix, and give the URL's `mix`. */
  function write(mix) {
    const text = textOf(mix);
    if (text !== kept.text) keep({ text, origin: text ? kept.origin : null, earlier: null });
    return asParameter();
  }

  const selection = {
    read, write, replace, undo, weightOf, saved, unknown: [],
    canUndo: () => kept.earlier !== null,
    isAsSaved: () => saved()?.text === kept.text,
  };
  (catgen.explorer ??= {}).selection = selection;
})();
