/* Unpacks the index that `catgen/site/search_index.py` writes. */
(() => {
  "use strict";
  const { fold } = catgen.syntax;
  const { Column, Postings } = catgen.columns;
  const { Haystack, index } = catgen;
  const count = index.ids.length;

  const columns = {};
  for (const [key, packed] of Object.entries(index.columns)) columns[key] = new Column(count).add(packed);
  for (const key of index.longColumns) columns[key] = new Column(count);
  const single = (key, position) => columns[key].of(position).lines || null;

  const bases = columns.samplesBasis.distinct.map((samples) =>
    columns.tokensBasis.distinct.map((tokens) => ({ samples: samples.lines || null, tokens: tokens.lines || null })));

  class Dataset {
    constructor(position) {
      this.position = position;
      this.id = index.ids[position];
      this.name = index.ownNames[position] ?? index.lastNames[position];
      this.kind = columns.kind.of(position).lines;
      this.status = columns.status.of(position).lines;
      this.basis = bases[columns.samplesBasis.references[position]][columns.tokensBasis.references[position]];
      this.samples = index.samples[position];
      this.tokens = index.tokens[position];
      this.size = index.size[position];
      this.files = index.files[position];
      this.modified = index.modified[position];
      this.chargedElsewhere = index.chargedElsewhere[position] ?? 0;
    }

    get path() {
      return index.folders.values[index.folders.references[this.position]] + index.lastNames[this.position];
    }

    get unitName() {
      return single("unitName", this.position);
    }

    /* Its labels by key. A loop over all datasets is far quicker through `columns`. */
    get labels() {
      return new Proxy(columns, { get: (_, key) => columns[key].of(this.position) });
    }
  }

  const datasets = index.ids.map((_, position) => new Dataset(position));

  const foldedFolders = index.folders.values.map(fold);
  /* Without spaces or marks at its start, a last name folds alike alone and within its path. */
  const foldedPath = ({ position }) => /^[!-~]+$/.test(index.lastNames[position])
    ? foldedFolders[index.folders.references[position]] + index.lastNames[position].toLowerCase() : fold(datasets[position].path);

  /* A text of each dataset, joined when it is first searched. */
  function searchable(textOf) {
    let haystack = null;
    return () => (haystack ??= new Haystack(datasets.map(textOf)));
  }

  const awaited = new Set(index.digests);
  const entries = {
    datasets, foldedNames: searchable(({ name }) => fold(name)), foldedPaths: searchable(foldedPath),
    columns, longKeys: index.longColumns, files: new Postings(), readmes: new Postings(), vocabulary: null, pages: [],
    receive, loadSupplements,
    /* How many supplements have yet to arrive. */
    awaited: () => awaited.size,
  };

  function add({ start, columns: long, files, readmes, spellings, pages }) {
    if (spellings) {
      entries.vocabulary = new catgen.spelling.Vocabulary(spellings);
      entries.pages = pages.map(([title, url, text]) => ({ title, url, text, foldedTitle: fold(title), foldedText: fold(text) }));
      return;
    }
    for (const [key, packed] of Object.entries(long)) columns[key].add(packed, start).prepareSearch();
    entries.files.add(files, start);
    entries.readmes.add(readmes, start);
  }

  /* Called by each supplement's script. */
  function receive(digest, supplement) {
    if (awaited.delete(digest)) add(supplement);
  }

  async function loadSupplements() {
    if (awaited.size) await catgen.load(index.digests.map((digest, number) => `data/supplements/${number}?${digest}`));
    if (awaited.size) throw new Error("The site has been published anew. Reload the page to search all of it.");
  }

  index.supplements.forEach(add);
  catgen.entries = entries;
})();
