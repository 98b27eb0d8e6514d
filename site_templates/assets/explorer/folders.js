/* The folder view: one level of the result at a time. The open folder is the query's `under:` filter. */
(() => {
  "use strict";
  const { make } = catgen.dom;
  const { term, rewrite } = catgen.syntax;
  const { below } = catgen.match;

  const openClause = (result) => result.clauses.findLast(({ key, negated, values }) => key === "under" && !negated && values.length === 1);

  const isRootFilter = ({ key, negated, values }) => !negated && values?.length === 1 && (key === "root" || (key === "no" && values[0] === "root"));

  /* Where a path starts: `/`, `.`, `..` or a bucket. Paths that start differently have no folder in common. */
  const startOf = (path) => /^(?:\/|\.\.(?=\/|$)|[^/]+:\/\/[^/]*)/.exec(path)?.[0] ?? ".";

  /* The deepest folder that holds, or is, each of the datasets; null if there is none. */
  function commonFolder(datasets) {
    const start = startOf(datasets[0].path);
    const above = (folder) => (folder.lastIndexOf("/") > 0 && folder !== start ? folder.slice(0, folder.lastIndexOf("/")) : start);
    let folder = datasets.length === 1 ? above(datasets[0].path) : datasets[0].path;
    for (const { path } of datasets) {
      while (below(folder, path) === null) {
        if (folder === start) return null;
        folder = above(folder);
      }
    }
    return folder;
  }

  function groups(datasets, nameOf) {
    const grouped = new Map();
    for (const dataset of datasets) {
      const name = nameOf(dataset);
      if (grouped.has(name)) grouped.get(name).push(dataset);
      else grouped.set(name, [dataset]);
    }
    return [...grouped];
  }

  const lastModified = (datasets) =>
    datasets.reduce((last, { status, modified }) => (status !== "missing" && modified > (last ?? "") ? modified : last), null);

  /* `path` is the folder that the row opens, and `filter` whatever else it takes to list only its datasets. */
  const folderRow = (name, path, datasets, filter = "") =>
    ({ ...catgen.explorer.totals.sum(datasets), modified: lastModified(datasets), name, path, filter, kind: "", isFolder: true });

  function rootRows({ datasets: all }) {
    const roots = catgen.entries.columns.root;
    return groups(all, ({ position }) => roots.of(position).lines).flatMap(([root, datasets]) => {
      const path = commonFolder(datasets);
      if (path === null && datasets.length === all.length) {
        return groups(datasets, (dataset) => startOf(dataset.path)).map(([start, some]) => folderRow(start, commonFolder(some), some));
      }
      const holdsOthers = path === null || all.some((dataset) => roots.of(dataset.position).lines !== root && below(path, dataset.path) !== null);
      return folderRow(root || "Outside the roots", path, datasets, !holdsOthers ? "" : root ? term("root", root) : "no:root");
    });
  }

  /* The roots, or what lies in the open folder. A chain of folders with one child each is one row. */
  function rows(result) {
    const open = openClause(result)?.values[0];
    if (open === undefined) return rootRows(result);
    const folders = [];
    const direct = [];
    for (const [name, datasets] of groups(result.datasets, (dataset) => below(open, dataset.path).split("/", 1)[0])) {
      if (datasets.every((dataset) => below(open, dataset.path) === name)) {
        direct.push(...datasets);
      } else {
        const path = commonFolder(datasets);
        folders.push(folderRow(below(open, path), path, datasets));
      }
    }
    return [...folders, ...direct];
  }

  function open({ state, result, change }, { path, filter = "" }) {
    const query = rewrite(state.query, openClause(result), path === null ? "" : term("under", path));
    change({ query: rewrite(query, null, filter) });
  }

  function backToRoots({ state, result, change }) {
    const filters = [openClause(result), ...result.clauses.filter(isRootFilter)].filter(Boolean);
    change({ query: filters.reduce((query, clause) => rewrite(query, clause, ""), state.query) });
  }

  function trail(context) {
    const segments = openClause(context.result)?.values[0].split("/") ?? [];
    const steps = segments.map((name, depth) => [name, segments.slice(0, depth + 1).join("/")]).filter(([name]) => name);
    return make("nav.cg-trail", { "aria-label": "Folder" },
      [["All roots", () => backToRoots(context)], ...steps.map(([name, path]) => [name, () => open(context, { path })])].map(([name, onclick], depth) =>
        make("button.cg-link", { "aria-current": depth === steps.length ? "location" : null, onclick }, name)));
  }

  catgen.explorer.folders = { rows, open, trail };
})();
