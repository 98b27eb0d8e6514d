/* The forms in which the index holds text: columns of labels, and words with the datasets that have them. */
(() => {
  "use strict";
  const { Haystack } = catgen;
  const { fold } = catgen.syntax;
  const linesOf = (text) => (text ? text.split("\n") : []);

  /* What a dataset has for one key, such as its tags: as `written`, `folded`, and folded into one `text`. */
  class Labels {
    #written = null;
    #folded = null;

    constructor(lines) {
      this.lines = lines;
      this.text = /[^ -~\n]/.test(lines) ? linesOf(lines).map(fold).join("\n") : lines.toLowerCase();
    }

    get written() {
      return (this.#written ??= linesOf(this.lines));
    }

    get folded() {
      return (this.#folded ??= linesOf(this.text));
    }
  }

  /* One key of all datasets. Datasets with equal labels share them; until theirs arrive, they have none. */
  class Column {
    distinct = [new Labels("")];
    #haystacks = [];
    #searched = 0;
    #numbered = null;

    constructor(length) {
      this.references = new Uint32Array(length);
    }

    /* Where all datasets have one value, the index gives their number in place of a list of `references`. */
    add({ values, references }, start = 0) {
      const offset = this.distinct.length;
      for (const lines of values) this.distinct.push(new Labels(lines));
      if (typeof references === "number") this.references.fill(offset, start, start + references);
      else for (let at = 0; at < references.length; at++) this.references[start + at] = offset + references[at];
      return this;
    }

    of(position) {
      return this.distinct[this.references[position]];
    }

    /* For each dataset's position, what was found for its labels among the `distinct` ones. */
    spread(verdicts) {
      const { references } = this;
      const found = new Uint8Array(references.length);
      for (let position = 0; position < found.length; position++) found[position] = verdicts[references[position]];
      return found;
    }

    /* What `judge` says of each of the `distinct` labels: a boolean, or a small number. */
    judged(judge) {
      const verdicts = new Uint8Array(this.distinct.length);
      this.distinct.forEach((labels, at) => (verdicts[at] = judge(labels)));
      return verdicts;
    }

    /* Likewise, but only those that the pattern matches are judged. `needed` is as for `Haystack.find`. */
    judgedWhere(pattern, needed, judge) {
      const { distinct } = this;
      this.prepareSearch();
      const verdicts = new Uint8Array(distinct.length);
      for (const [first, haystack] of this.#haystacks) haystack.find(pattern, (at) => (verdicts[first + at] = judge(distinct[first + at])), needed);
      return verdicts;
    }

    /* See `Haystack.mayName`. */
    mayName(shortWord) {
      this.prepareSearch();
      return this.#haystacks.some(([, haystack]) => haystack.mayName(shortWord));
    }

    prepareSearch() {
      const added = this.distinct.slice(this.#searched);
      if (added.length) this.#haystacks.push([this.#searched, new Haystack(added.map(({ text }) => text)).signed()]);
      this.#searched = this.distinct.length;
    }

    /* Each folded value once, with its first spelling. `numbers` has the values of each of the `distinct` labels, from its `starts`. */
    get numbered() {
      if (this.#numbered) return this.#numbered;
      const [values, numbers, starts] = [new Map(), [], new Uint32Array(this.distinct.length + 1)];
      for (let at = 0; at < this.distinct.length; at++) {
        const { lines, text } = this.distinct[at];
        for (let start = 0, line = 0; start < text.length; line++) {
          const end = text.indexOf("\n", start);
          const value = end < 0 ? text.slice(start) : text.slice(start, end);
          let known = values.get(value);
          if (!known) values.set(value, (known = { value, label: linesOf(lines)[line], number: values.size }));
          if (!numbers.includes(known.number, starts[at])) numbers.push(known.number);
          start += value.length + 1;
        }
        starts[at + 1] = numbers.length;
      }
      return (this.#numbered = { values: [...values.values()], numbers: new Uint32Array(numbers), starts });
    }
  }

  /* File names, or the words of READMEs, each with the datasets that have it. */
  class Postings {
    #stretches = [];

    add({ words, gaps }, start) {
      this.#stretches.push({ start, words: new Haystack(linesOf(words)), gaps: new Haystack(linesOf(gaps)) });
    }

    /* For each dataset's position, the number of its first word that matches, counted from 1; or 0. */
    firstMatches(pattern, length) {
      const found = new Uint32Array(length);
      for (const { words, gaps: { text, starts } } of this.#stretches) {
        words.find(pattern, (word) => {
          let [position, gap] = [0, 0];
          for (let at = starts[word]; at < starts[word + 1]; at++) {
            const digit = text.charCodeAt(at) - 48;
            if (digit >= 0) {
              gap = 10 * gap + digit;
            } else {
              found[(position += gap)] ||= word + 1;
              gap = 0;
            }
          }
        });
      }
      return found;
    }

    wordOf(position, number) {
      return this.#stretches.findLast(({ start }) => start <= position).words.textAt(number - 1);
    }
  }

  catgen.columns = { Column, Postings };
})();
