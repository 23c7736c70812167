// The reader's place in a view: its scrolling, its focus, its searches and how far its lists are opened. It is kept in the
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

/** @param {Element | null} element A selector that finds it in a later drawing of the view. */
function selectorOf(element) {
  const href = element?.getAttribute("href");
  if (element?.id) return `#${CSS.escape(element.id)}`;
  return href ? `main a[href="${CSS.escape(href)}"]` : undefined;
}

export function keepPlace() {
  keep("scroll", scrollY);
  keep("sideways", document.querySelector(".scroll")?.scrollLeft);
  keep("focus", selectorOf(document.activeElement));
}

export function restorePlace() {
  scrollTo(0, kept("scroll") ?? 0);
  document.querySelector(".scroll")?.scrollTo(kept("sideways") ?? 0, 0);
  const focused = kept("focus") && document.querySelector(kept("focus"));
  focused?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && focused.type === "search")
    focused.setSelectionRange(focused.value.length, focused.value.length);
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

addEventListener("click", keepPlace, { capture: true });
addEventListener("scrollend", keepPlace);
