// The reader's place in a view: its scrolling, its searches and how far its lists are opened. It is kept in the
// view's entry of the browser's history, so Back and a reload return to it.

import { html } from "#web/shared/dom.js";

history.scrollRestoration = "manual";

/**
 * @param {string} key
 * @returns {any}
 */
export function kept(key) {
  return history.state?.[key];
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  if (kept(key) !== value) history.replaceState({ ...history.state, [key]: value }, "");
}

export function keepScrolling() {
  keep("scroll", scrollY);
  keep("sideways", document.querySelector(".scroll")?.scrollLeft);
}

export function restoreScrolling() {
  scrollTo(0, kept("scroll") ?? 0);
  document.querySelector(".scroll")?.scrollTo(kept("sideways") ?? 0, 0);
}

/**
 * A field that narrows a list of names. It calls `show` at once, and after each change.
 * @param {string} id
 * @param {string} label
 * @param {(matches: ((name: string) => boolean) | undefined) => void} show Gets no test while the field is empty.
 */
export function searchField(id, label, show) {
  const field = html("input", {
    id,
    type: "search",
    value: kept(id),
    placeholder: label,
    "aria-label": label,
    oninput,
  });
  function search() {
    const wanted = field.value.trim().toLowerCase();
    show(wanted ? (name) => name.toLowerCase().includes(wanted) : undefined);
  }
  function oninput() {
    keep(id, field.value);
    search();
  }
  search();
  return field;
}

addEventListener("click", keepScrolling, { capture: true });
addEventListener("scrollend", keepScrolling);
