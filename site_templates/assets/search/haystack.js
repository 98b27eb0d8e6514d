/* Many texts joined into one, since one long search is several times quicker than many short ones. */
(() => {
  "use strict";
  const SIGNATURE_WORDS = 16; /* of 32 bits */
  const SHORTEST_SIGNED = 24; /* characters a text, on average: shorter ones are searched as quickly as they are ruled out */
  const [HYPHEN, UNDERSCORE, SPACE] = [..."-_ "].map((separator) => separator.charCodeAt(0));

  /* Sets one of 512 bits for each three characters in a row. Separators are skipped, since a word matches across them. */
  function sign(text, start, end, signatures, offset) {
    let last = 0;
    for (let at = start, seen = 0; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === HYPHEN || code === UNDERSCORE) continue;
      last = ((last << 8) | (code & 0xff)) & 0xffffff;
      if (++seen < 3) continue;
      const bit = Math.imul(last, 0x9e3779b1) >>> 23;
      signatures[offset + (bit >>> 5)] |= 1 << bit;
    }
  }

  catgen.Haystack = class {
    #signatures = null;
    #shortNames = null;

    constructor(texts) {
      this.length = texts.length;
      this.text = texts.join("\n");
      this.starts = new Uint32Array(texts.length + 1);
      for (let at = 0; at < texts.length; at++) this.starts[at + 1] = this.starts[at] + texts[at].length + 1;
    }

    /* Notes what each text holds, so that `find` need not read most of them. It takes as long as a few searches. */
    signed() {
      const { text, starts, length } = this;
      if (this.#signatures || text.length < length * SHORTEST_SIGNED) return this;
      this.#signatures = new Int32Array(length * SIGNATURE_WORDS);
      for (let at = 0; at < length; at++) sign(text, starts[at], starts[at + 1] - 1, this.#signatures, at * SIGNATURE_WORDS);
      return this;
    }

    /* Calls `visit` with the number of each text that the pattern matches. Any match must hold `needed`, but for separators. */
    find(pattern, visit, needed = "") {
      const wanted = new Int32Array(SIGNATURE_WORDS);
      sign(needed, 0, needed.length, wanted, 0);
      if (this.#signatures && wanted.some(Boolean)) this.#findAmongSigned(new RegExp(pattern), visit, wanted);
      else this.#findAnywhere(new RegExp(pattern, "g"), visit);
    }

    #findAmongSigned(pattern, visit, wanted) {
      const signatures = this.#signatures;
      const first = wanted.findIndex(Boolean); /* it rules out most texts by itself */
      for (let at = 0; at < this.length; at++) {
        let lacking = wanted[first] & ~signatures[at * SIGNATURE_WORDS + first];
        for (let word = first + 1; !lacking && word < SIGNATURE_WORDS; word++) lacking = wanted[word] & ~signatures[at * SIGNATURE_WORDS + word];
        if (!lacking && pattern.test(this.textAt(at))) visit(at);
      }
    }

    #findAnywhere(next, visit) {
      const { text, starts } = this;
      for (let at = 0; next.test(text); next.lastIndex = starts[at + 1]) {
        while (starts[at + 1] < next.lastIndex) at += 1;
        visit(at);
      }
    }

    /* False only if a word of one or two characters is nowhere a whole line, nor a whole name between slashes or dots. */
    mayName(shortWord) {
      this.#shortNames ??= new Set(`\n${this.text}\n`.match(/[\n/.][^\n/.]{1,2}(?=[\n/.])/g)?.map((found) => found.slice(1)));
      return this.#shortNames.has(shortWord) || /[/.]/.test(shortWord);
    }

    textAt(at) {
      return this.text.slice(this.starts[at], this.starts[at + 1] - 1);
    }
  };
})();
