/* The mix's panel: the totals and shares of what the chosen text holds, the weights, and that text. */
(() => {
  "use strict";
  const { make, fill } = catgen.dom;
  const { units, links, explorer } = catgen;
  const { blend, remarks, selection } = explorer;
  const { figure } = explorer.totals;
  const NOTES_WHILE_CLOSED = 3;

  function totals(members, ticked) {
    const counts = ["tokens", "samples"].map((measure) => [measure, blend.total(members, measure)]).filter(([, { value }]) => value !== null);
    const { size } = explorer.totals.sum(members.map(({ dataset }) => dataset));
    return [
      figure(units.digits(members.length), `${members.length < ticked ? `of ${units.digits(ticked)} ` : ""}dataset${ticked === 1 ? "" : "s"}`),
      counts.map(([measure, { value, basis }]) =>
        figure(units.count(value, basis), basis === "exact" || basis === "estimated" ? measure : `${measure} (${basis})`, `${units.digits(value)} ${measure}`)),
      size !== null && figure(units.size(size), "stored"),
    ];
  }

  /* What a dataset gives the mix, or that it gives nothing. */
  function contribution(member, share, measure) {
    if (!member) return "left out";
    if (share === null) return "no share";
    const { value, basis } = blend.total([member], measure);
    return [make("b", null, blend.shareText(share)), ` · ${units.count(value, basis)} ${measure}`];
  }

  function memberRow([dataset, weight], slot, reweigh, tick) {
    const isWrong = (typed) => String(Number.isNaN(typed));
    function oninput({ target }) {
      const typed = selection.weightOf(target.value);
      target.ariaInvalid = isWrong(typed);
      reweigh(dataset, typed);
    }
    return make("li", { "data-id": dataset.id },
      make("a", { href: links.dataset(dataset.id), title: dataset.path, "data-key": `member:${dataset.id}` }, dataset.name),
      slot,
      make("label", null, "weight ", make("input", {
        type: "number", min: 0, step: "any", value: Number.isNaN(weight) ? "" : weight, oninput,
        "aria-label": `Weight of ${dataset.name}`, "aria-invalid": isWrong(weight), "data-key": `weight:${dataset.id}`,
      })),
      make("button.cg-link", { "aria-label": `Remove ${dataset.name}`, "data-key": `remove:${dataset.id}`, onclick: () => tick([dataset], false) }, "✕"));
  }

  function origin() {
    const saved = selection.saved();
    return saved && [selection.isAsSaved() ? " " : " changed from ", make("a", { href: links.page(saved.url) }, saved.name)];
  }

  /* What the mix was meant to have, and cannot. */
  function absences() {
    const unknown = selection.unknown.length > 0 && `The link names ${selection.unknown.join(", ")}, which this catalog does not have.`;
    return [unknown, ...(selection.saved()?.absences ?? [])].filter(Boolean);
  }

  const notice = (text) => make("p.cg-notice.cg-notice--warn", null, text);

  /* The button has the key of Clear, so that the focus passes from one to the other. */
  const undoButton = ({ change }, label) => make("button.cg-link", { "data-key": "clear", onclick: () => change({ mix: selection.undo() }) }, label);

  function emptyView(context) {
    if (!selection.canUndo()) return absences().map(notice);
    const dismiss = () => context.change({ mix: selection.replace("") });
    return [
      make("div.cg-mix__bar", null,
        make("span.cg-totals", { role: "status" }, "The mix was cleared."),
        undoButton(context, "Undo"),
        make("button.cg-link", { onclick: dismiss }, "Dismiss")),
      absences().map(notice),
    ];
  }

  /* `panel` remembers whether the details are open and which recipe they show. */
  function view(context) {
    const { state, panel, change, tick, redraw } = context;
    if (!state.mix.size) return emptyView(context);
    const show = (changes) => {
      Object.assign(panel, changes);
      redraw();
    };
    const recipe = explorer.recipes[panel.recipe];
    const write = () => recipe.write(state.mix, selection.saved());
    const slots = new Map([...(panel.open ? state.mix.keys() : [])].map((dataset) => [dataset, make("span.cg-mix__share.cg-muted")]));
    const heading = make("h2");
    const figures = make("div.cg-totals", { role: "status" });
    const preview = make("pre.cg-mix__text", { tabindex: 0, role: "group", "aria-label": recipe.label });
    const notes = make("div.cg-mix__notes", { "aria-live": "polite" });
    const copy = make("button.cg-button.cg-mix__go", { "data-key": "copy", onclick: () => catgen.copy(write().text, copy) }, "Copy");

    /* All that depends on the weights. The boxes are left alone, so that the caret stays where it is. */
    function refresh() {
      const { text, members, notes: onText, asides } = write();
      const [shares, measure] = [blend.shares(members), blend.measureOf(members)];
      const positions = new Map(members.map(({ dataset }, position) => [dataset, position]));
      for (const [dataset, slot] of slots) fill(slot, contribution(members[positions.get(dataset)], shares[positions.get(dataset)], measure));
      fill(heading, "Mix", origin());
      fill(figures, totals(members, state.mix.size));
      preview.textContent = text || (members.length ? "This text would be incomplete; see below." : "No ticked dataset can take part.");
      copy.disabled = !text;
      const all = [...[...absences(), ...onText, ...remarks.warnings(members)].map(notice), ...asides.map((aside) => make("p.cg-notice", null, aside))];
      const shown = panel.open ? all : all.slice(0, NOTES_WHILE_CLOSED);
      const more = shown.length < all.length && make("button.cg-link", { "data-key": "weights", onclick: () => show({ open: true }) }, `${all.length - shown.length} more`);
      fill(notes, shown, more);
    }

    function reweigh(dataset, weight) {
      state.mix.set(dataset, weight);
      explorer.state.write(state, false);
      refresh();
    }

    refresh();
    return [
      make("div.cg-mix__bar", null,
        heading,
        figures,
        make("button.cg-button", { "data-key": "weights", "aria-expanded": panel.open, "aria-keyshortcuts": "m", onclick: () => show({ open: !panel.open }) }, "Details"),
        make("button.cg-link", { "data-key": "clear", onclick: () => change({ mix: selection.replace("") }) }, "Clear")),
      selection.canUndo() && make("p.cg-notice", null, "The link replaced the mix that you had. ", undoButton(context, "Undo")),
      panel.open && make("div.cg-mix__details", null,
        make("ul.cg-mix__members", null, [...state.mix].map((entry) => memberRow(entry, slots.get(entry[0]), reweigh, tick))),
        preview),
      make("div.cg-mix__copy.cg-row", null,
        make("span.cg-switch", { role: "group", "aria-label": "Copy as" }, explorer.recipes.map((each, position) =>
          make("button.cg-button", { "aria-pressed": each === recipe, "data-key": each.label, onclick: () => show({ recipe: position }) }, each.label))),
        copy,
        recipe.advice && make("span.cg-muted.cg-small", null, recipe.advice(selection.saved()))),
      notes,
    ];
  }

  /* The figures of the datasets are loaded when the first one is ticked. */
  function draw(section, context) {
    const isWanted = context.state.mix.size > 0 || selection.canUndo() || absences().length > 0;
    section.hidden = !isWanted;
    if (!isWanted) fill(section);
    else if (catgen.streams) fill(section, view(context));
    else catgen.load(["data/streams"]).then(() => draw(section, context), (error) => fill(section, make("p.cg-notice.cg-notice--bad", null, error.message)));
  }

  /* m jumps to the mix from any result, and Escape jumps back. */
  let jumpedFrom = null;
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || !target.closest?.("[data-cg-explorer]")) return;
    if (key === "m" && target.closest(".cg-results")) {
      jumpedFrom = target.dataset.key;
      document.querySelector(".cg-mix button")?.focus();
    } else if (key === "Escape" && target.closest(".cg-mix")) {
      (document.querySelector(`.cg-results [data-key="${CSS.escape(jumpedFrom)}"]`) ?? document.querySelector(".cg-result__name"))?.focus();
    }
  });

  explorer.mix = { draw };
})();
