/* Elements from data. Text only ever becomes text nodes and attribute values. */
(() => {
  "use strict";
  const { make, present } = catgen;
  const { fold } = catgen.syntax;
  const PAUSE_MS = 150;

  /* Replace an element's children. The focus moves to the new element with the same `data-key`. */
  function fill(parent, ...children) {
    const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
    parent.replaceChildren(...present(children));
    if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  }

  /* Finish an element once typing has paused, unless the next keystroke has replaced it. */
  const afterPause = (element, finish) => setTimeout(() => element.isConnected && finish(), PAUSE_MS);

  /* The text folded as far as that leaves each character in its place. */
  function foldInPlace(text) {
    return text.replace(/[A-Z]+|[^\0-\x7f]/gu, (part) => (fold(part).length === part.length ? fold(part) : part));
  }

  const patterns = new Map();
  function patternOf(word) {
    if (!patterns.has(word)) patterns.set(word, new RegExp(new catgen.Word(word).anywhere, "g"));
    return patterns.get(word);
  }

  /* The text as nodes, with each of the folded words marked. */
  function highlight(text, words) {
    if (!words.length) return [text];
    const folded = foldInPlace(text);
    const spans = words.flatMap((word) => [...folded.matchAll(patternOf(word))].map((found) => [found.index, found.index + found[0].length]));
    const nodes = [];
    let done = 0;
    for (const [start, end] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
      if (end <= done) continue;
      nodes.push(text.slice(done, start), make("mark", null, text.slice(Math.max(start, done), end)));
      done = end;
    }
    return [...nodes, text.slice(done)];
  }

  /* A line of a long text, from a little before its first match. */
  function excerpt(text, words) {
    const folded = words.length ? foldInPlace(text) : "";
    const first = words.map((word) => folded.search(patternOf(word))).find((at) => at >= 0) ?? 0;
    const start = first > 40 ? first - 20 + text.slice(first - 20, first).indexOf(" ") + 1 : 0;
    return [start ? "…" : "", highlight(text.slice(start, start + 200), words), start + 200 < text.length ? "…" : ""];
  }

  /* A path whose start gives way when room is short, since its end tells more. */
  const path = (text, words) => make("span.cg-tail", { title: text }, make("bdi", { dir: "ltr" }, highlight(text, words)));

  catgen.dom = { make, fill, afterPause, patternOf, highlight, excerpt, path };
})();
