/* Making elements, copying, enlarged thumbnails and clamped cells.
   Listeners sit on the document, so they outlive instant navigation. */
(() => {
  "use strict";
  const catgen = (window.catgen ??= {});
  if (catgen.copy) return;

  const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

  /* `make("a.cg-badge", { href, onclick }, "text")`. Null attributes and empty children are left out. */
  function make(selector, attributes, ...children) {
    const [tag, ...classes] = selector.split(".");
    const made = document.createElement(tag);
    if (classes.length) made.className = classes.join(" ");
    if (tag === "button") made.type = "button";
    for (const [name, value] of Object.entries(attributes ?? {})) {
      if (name.startsWith("on") || name === "checked") made[name] = value;
      else if (value !== null) made.setAttribute(name, value);
    }
    made.append(...present(children));
    return made;
  }
  Object.assign(catgen, { make, present });

  /* The Clipboard API is absent on plain http, and may be refused elsewhere. */
  function copyBySelection(text) {
    const focused = document.activeElement;
    const area = make("textarea", { readonly: "" }, text);
    area.style.cssText = "position:fixed;top:0;opacity:0";
    (document.querySelector("dialog[open]") ?? document.body).append(area);
    area.select();
    const done = document.execCommand("copy");
    area.remove();
    focused?.focus({ preventScroll: true });
    return done;
  }

  /* From disk, Material's search needs its offline plugin. Chromium then hides the box; Firefox leaves it dead.
     With that box gone, search.js adds ours. */
  const lacksSearchIndex = location.protocol === "file:" && !document.querySelector("script[src*=iframe-worker]");
  if (lacksSearchIndex || document.querySelector(".md-search[hidden]")) {
    for (const part of document.querySelectorAll(".md-search, .md-header__button[for=__search]")) part.remove();
  }

  const announcer = make("div.cg-unseen", { role: "status" });
  document.body.append(announcer);

  /* Put `text` on the clipboard and say so on `button`. Resolves to whether it worked. */
  catgen.copy = async (text, button) => {
    let done = true;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      done = copyBySelection(text);
    }
    announcer.textContent = done ? "Copied" : "Failed";
    if (button) button.dataset.cgCopied = announcer.textContent;
    setTimeout(() => {
      announcer.textContent = "";
      if (button) delete button.dataset.cgCopied;
    }, 1400);
    return done;
  };

  function enlarge(link) {
    const { alt: caption, naturalWidth, naturalHeight } = link.querySelector("img");
    const dialog = make("dialog.cg-lightbox", { "aria-label": caption },
      make("img", { src: link.href, alt: "" }),
      make("div", null, make("span", null, caption), make("button.cg-button", null, "Close")));
    dialog.style.setProperty("--cg-ratio", naturalWidth / naturalHeight || 1);
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  function unclamp(button) {
    const scope = button.closest("tr, .cg-panel");
    const open = scope.classList.toggle("cg-open");
    for (const each of scope.querySelectorAll(".cg-more")) {
      each.ariaExpanded = open;
      each.textContent = open ? "Show less" : "Show more";
    }
  }

  /* Only what is too tall is clamped, and only here: without JavaScript everything shows. */
  function clamp() {
    const boxes = [...document.querySelectorAll(".cg-clamp:not(.cg-clamped)")];
    const slack = 40;
    const limit = (box) => parseFloat(getComputedStyle(box).getPropertyValue("--cg-clamp"));
    for (const box of boxes.filter((each) => each.offsetHeight > limit(each) + slack)) {
      box.classList.add("cg-clamped");
      box.after(make("button.cg-more", { "aria-expanded": false }, "Show more"));
    }
  }

  /* `data-cg-copy` holds the text; `data-cg-copy-from` names the element that does. */
  document.addEventListener("click", (event) => {
    const hit = event.target.closest?.("[data-cg-copy], [data-cg-copy-from], a.cg-thumb, .cg-more");
    if (!hit) return;
    if (hit.matches(".cg-more")) {
      unclamp(hit);
    } else if (!hit.matches(".cg-thumb")) {
      catgen.copy(hit.dataset.cgCopy ?? document.getElementById(hit.dataset.cgCopyFrom).textContent, hit);
    } else if (!event.metaKey && !event.ctrlKey) {
      event.preventDefault();
      enlarge(hit);
    }
  });

  /* What the keyboard reaches or the reader unfolds must not stay behind a clamp. */
  function reveal(event) {
    const box = event.target.closest?.(".cg-clamped");
    if (box && !box.closest(".cg-open")) unclamp(box.nextElementSibling);
  }
  document.addEventListener("toggle", (event) => event.target.open && reveal(event), true);
  document.addEventListener("focusin", (event) => event.target.matches?.(":focus-visible") && reveal(event));

  /* Calls `start` for this page and each that instant navigation brings. With that feature, Material reports none from disk. */
  catgen.onEachPage = (start) => {
    if (window.document$ && location.protocol !== "file:") window.document$.subscribe(start);
    else if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
    else start();
  };
  catgen.onEachPage(clamp);
})();
