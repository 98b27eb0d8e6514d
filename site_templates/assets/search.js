/* The header search box, and the loader of the scripts that it and the explorer need. */
(() => {
  "use strict";
  const catgen = (window.catgen ??= {});
  if (catgen.load) return;

  const { make } = catgen;
  const assets = new URL(".", document.currentScript.src);
  const site = new URL("../..", assets);
  const MODULES = ["syntax", "spelling", "words", "haystack", "columns", "entries", "scores", "hints", "match", "pages", "units", "dom"];
  const SEARCH = ["data/index", ...MODULES.map((name) => `search/${name}`)];
  const EXPLORER = [
    "selection", "state", "totals", "facets", "ranges", "place", "folders", "table", "notes", "csv", "blend", "remarks", "recipes", "mix", "main",
  ];

  /* Classic scripts, since a page opened from disk may neither import nor fetch. They arrive together and run in order. */
  const loading = new Map();
  function loadScript(name) {
    const arrival = (resolve, reject) => {
      const src = new URL(name.replace(/\?|$/, ".js$&"), assets);
      const script = Object.assign(document.createElement("script"), { src, async: false });
      /* Instant navigation drops what a page has added to its head. */
      document.body.append(script);
      script.onload = resolve;
      script.onerror = () => {
        loading.delete(name);
        reject(new Error(`${script.src} could not be loaded. Reload the page to try again.`));
      };
    };
    if (!loading.has(name)) loading.set(name, new Promise(arrival));
    return loading.get(name);
  }
  catgen.load = (names) => Promise.all(names.map(loadScript));

  catgen.links = {
    dataset: (id) => `${site}datasets/${id}/index.html`,
    explorer: (query) => `${site}datasets/index.html${query.trim() && `?q=${encodeURIComponent(query.trim())}`}`,
    page: (url) => new URL(site.protocol === "file:" && /(^|\/)$/.test(url) ? `./${url}index.html` : `./${url}`, site).href,
  };

  /* From the explorer, a search or a link to the explorer changes only the address. Says whether this was one. */
  function showInOpenExplorer(url) {
    const pageOf = ({ host, pathname }) => host + pathname?.replace(/index\.html$/, "");
    const isOpen = catgen.explorer?.followUrl && document.querySelector("[data-cg-explorer]");
    if (!isOpen || url.hash || pageOf(url) !== pageOf(location)) return false;
    history.pushState(null, "", url.search || location.pathname);
    catgen.explorer.followUrl();
    scrollTo(0, 0);
    document.querySelector("#__search:checked")?.click();
    return true;
  }

  /* Material's instant navigation would take such a link for a repeat, and go back. It leaves alone one with a target. */
  document.addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !showInOpenExplorer(link)) return;
    link.target = "_self";
    event.preventDefault();
  }, true);

  /* Calls `show` with the box's text whenever it changes; the index is loaded on first use, and its supplements after that. */
  function follow(input, show) {
    async function showAsLoaded() {
      await catgen.load([...SEARCH, "search/suggest"]);
      show(input.value.trim());
      if (!catgen.entries.awaited()) return;
      await catgen.entries.loadSupplements();
      show(input.value.trim());
    }
    /* Without suggestions, Enter still opens the explorer, which says what failed. */
    const update = () => showAsLoaded().catch(() => {});
    input.addEventListener("focus", update);
    input.addEventListener("input", update);
  }

  /* A site with Material's own search keeps it, with matching datasets above its results. */
  function joinSiteSearch(input, results) {
    const section = make("div.cg-suggest.cg-suggest--guest");
    results.prepend(section);
    follow(input, (query) => catgen.suggest.asGuest(section, query));
    input.form.addEventListener("reset", () => section.replaceChildren());
  }

  function addOwnBox(header) {
    const form = make("form.cg-search", { role: "search", "aria-label": "Site" });
    const input = make("input", {
      type: "search", role: "combobox", placeholder: "Search", "aria-label": "Search the site", "aria-expanded": "false",
      "aria-controls": "cg-suggestions", "aria-autocomplete": "list", "aria-keyshortcuts": "/",
      autocomplete: "off", autocapitalize: "off", spellcheck: "false",
    });
    const list = make("div.cg-suggest", { id: "cg-suggestions", role: "listbox", "aria-label": "Matches", hidden: "" });
    form.append(input, list);
    header.insertBefore(form, header.querySelector(".md-header__source"));

    function setOpen(open) {
      list.hidden = !open;
      input.ariaExpanded = open;
      input.removeAttribute("aria-activedescendant");
    }
    function leave() {
      input.value = "";
      input.blur();
    }
    follow(input, (query) => {
      catgen.suggest.asOptions(list, query);
      setOpen(query !== "" && document.activeElement === input);
    });
    input.addEventListener("blur", () => setOpen(false));
    input.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.isComposing) return;
      if (event.key === "Escape") leave();
      if (!step || list.hidden) return;
      event.preventDefault();
      catgen.suggest.move(list, input, step);
    });
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", (event) => event.target.closest("a") && leave());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const chosen = document.getElementById(input.getAttribute("aria-activedescendant"));
      if (chosen) chosen.click();
      else if (showInOpenExplorer(new URL(catgen.links.explorer(input.value)))) leave();
      else location.assign(catgen.links.explorer(input.value));
    });
    return input;
  }

  const siteInput = document.querySelector("[data-md-component=search-query]");
  const siteResults = document.querySelector("[data-md-component=search-result]");
  const header = document.querySelector(".md-header__inner");
  let ownInput = null;
  if (siteInput && siteResults) joinSiteSearch(siteInput, siteResults);
  else if (header) ownInput = addOwnBox(header);

  function focusOnSlash(event) {
    const typing = event.target.closest?.("input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]");
    const box = document.querySelector("[data-cg-explorer] [data-part=query]") ?? ownInput;
    if (event.key !== "/" || event.ctrlKey || event.metaKey || typing || !box) return;
    event.preventDefault();
    event.stopPropagation();
    box.focus();
    box.select();
  }
  document.addEventListener("keydown", focusOnSlash);

  function startExplorer() {
    const root = document.querySelector("[data-cg-explorer]");
    if (!root) return;
    catgen.load([...SEARCH, ...EXPLORER.map((name) => `explorer/${name}`)]).then(
      () => catgen.explorer.mount(root),
      (error) => root.querySelector("[data-part=totals]").replaceChildren(error.message),
    );
  }
  catgen.onEachPage(startExplorer);
})();
