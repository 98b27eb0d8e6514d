/* Joins the explorer's parts: one state, one search, one way to redraw. */
(() => {
  "use strict";
  const { make, fill } = catgen.dom;
  const { explorer } = catgen;
  const PAGE_ROWS = 50;
  const TYPING_PAUSE_MS = 1500;
  const REHEARSAL_STEP_MS = 40;
  const REHEARSED_FROM = 1000; /* datasets */
  const REHEARSED_QUERIES = ["i o", "data size>0 -status:missing", "n"];
  let leave = () => {};

  /* ↑ and ↓ move between the box and the results; x ticks the result in focus. */
  function moveByKey(event, input, results) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const row = event.target.closest(".cg-result");
    if (!row && event.target !== input) return;
    const stops = [input, ...results.querySelectorAll(".cg-result__name")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(row?.querySelector(".cg-result__name") ?? input) + step]?.focus();
    else if (event.key === "x" && row) row.querySelector("input")?.click();
    else return;
    event.preventDefault();
  }

  function toggleOnClick(button, show) {
    button.onclick = () => {
      button.ariaExpanded = button.ariaExpanded !== "true";
      show(button.ariaExpanded === "true");
    };
  }

  /* A browser runs code several times slower until it has seen it work, so some queries are rehearsed unseen, in steps. */
  function rehearse(context) {
    const trial = { ...context, typing: true };
    const steps = REHEARSED_QUERIES.flatMap((query) => [
      () => (trial.result = catgen.match.search(query)),
      () => explorer.totals.view(trial.result.positions),
      () => explorer.facets(trial),
    ]);
    [() => catgen.entries.foldedPaths().signed(), ...steps].forEach((step, turn) => setTimeout(step, REHEARSAL_STEP_MS * (turn + 1)));
  }

  explorer.mount = (root) => {
    leave();
    const parts = Object.fromEntries([...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
    const context = {
      state: null, result: null, limit: PAGE_ROWS, typing: false, loadFailure: null,
      unfolded: new Set(), panel: { open: false, recipe: 0 },
      change, tick, showMore, redraw,
    };
    let typedAt = -Infinity;

    function redraw() {
      const { state, result } = context;
      const hadFocus = root.contains(document.activeElement);
      fill(parts.totals, explorer.totals.view(result.positions, (filter) => change({ query: catgen.syntax.rewrite(state.query, null, filter) })));
      fill(parts.views, Object.entries({ list: "List", folders: "Folders" }).map(([view, label]) =>
        make("button.cg-button", { "aria-pressed": state.view === view, "data-key": view, onclick: () => change({ view }) }, label)));
      fill(parts.notes, explorer.notes.view(context));
      fill(parts.facets, explorer.facets(context));
      fill(parts.results, explorer.table.view(context));
      parts.results.hidden = false;
      parts.csv.disabled = catgen.entries.awaited() > 0;
      explorer.mix.draw(parts.mix, context);
      if (hadFocus && !root.contains(document.activeElement)) root.querySelector(".cg-result__name")?.focus({ preventScroll: true });
    }

    function show(state, limit = PAGE_ROWS) {
      if (state.query !== context.state?.query) {
        context.result = catgen.match.search(state.query);
        context.limit = limit;
      }
      context.state = state;
      if (parts.query.value !== state.query) parts.query.value = state.query;
      redraw();
    }

    /* Each step is an entry in the history, but for ticks and for the keys of one burst of typing. */
    function change(changes, newEntry = !changes.mix) {
      typedAt = -Infinity;
      show({ ...context.state, ...changes });
      explorer.state.write(context.state, newEntry);
    }

    function tick(datasets, ticked) {
      const mix = new Map(context.state.mix);
      for (const dataset of datasets) {
        if (ticked) mix.set(dataset, mix.get(dataset) ?? 1);
        else mix.delete(dataset);
      }
      change({ mix });
    }

    function showMore() {
      const firstNew = context.limit;
      context.limit += Math.min(context.limit, 500);
      redraw();
      parts.results.querySelectorAll(".cg-result__name")[firstNew].focus();
    }

    function followUrl() {
      typedAt = -Infinity;
      if (!root.isConnected) return;
      const place = explorer.place.recall();
      show(explorer.state.read(), place?.limit);
      if (place) explorer.place.returnTo(place, parts.results);
    }

    /* A large catalog's long texts are loaded once the first result is on the screen. */
    async function completeIndex() {
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      await catgen.entries.loadSupplements().catch((error) => (context.loadFailure = error));
      if (!root.isConnected) return;
      context.result = catgen.match.search(context.state.query);
      explorer.place.holdStill(redraw);
      const place = document.activeElement === document.body && explorer.place.recall();
      if (place) explorer.place.returnTo(place, parts.results);
    }

    parts.query.oninput = (event) => {
      context.typing = true;
      change({ query: parts.query.value }, event.timeStamp - typedAt > TYPING_PAUSE_MS);
      context.typing = false;
      typedAt = event.timeStamp;
    };
    parts.form.onsubmit = (event) => {
      event.preventDefault();
      typedAt = -Infinity;
      root.querySelector(".cg-result__name")?.focus();
    };
    parts.csv.onclick = () => explorer.downloadCsv(explorer.table.sorted(context.result.datasets, context.state.sort));
    parts.results.onclick = (event) => explorer.place.remember(event, context.limit);
    root.onkeydown = (event) => moveByKey(event, parts.query, parts.results);
    toggleOnClick(parts.help, (open) => (root.querySelector(".cg-syntax").hidden = !open));
    toggleOnClick(parts.filters, (open) => parts.facets.classList.toggle("cg-facets--open", open));

    explorer.followUrl = followUrl;
    const returned = (event) => event.persisted && followUrl();
    addEventListener("popstate", followUrl);
    addEventListener("pageshow", returned);
    leave = () => {
      removeEventListener("popstate", followUrl);
      removeEventListener("pageshow", returned);
    };

    const typedEarly = document.activeElement === parts.query && parts.query.value;
    followUrl();
    if (typedEarly) change({ query: typedEarly });
    const complete = catgen.entries.awaited() ? completeIndex() : Promise.resolve();
    if (catgen.entries.datasets.length >= REHEARSED_FROM) complete.then(() => rehearse(context));
  };
})();
