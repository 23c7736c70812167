// Building elements. A string child is always a text node, which is what keeps users' text as text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Replaces an element's children. Lists are flattened, and false, null and undefined left out.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat(2)) {
    if (child instanceof Node) fragment.append(child);
    else if (child || child === 0) fragment.append(String(child));
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event that its name gives, as in `onclick`.
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(dress(document.createElement(tag), attributes), ...children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/** @param {string} id An element that the page always has. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {number} count */
export function range(count, from = 0) {
  return Array.from({ length: count }, (_, i) => from + i);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/** @param {string} text Read out by a screen reader. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * Runs `redraw`, then gives the focus to the successor of the element that had it.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const id = document.activeElement?.id;
  redraw();
  if (id) document.getElementById(id)?.focus({ preventScroll: true });
}

/**
 * Runs the action that a key is bound to, unless the key belongs to the browser or to a field.
 * @param {KeyboardEvent} event
 * @param {Record<string, (() => unknown) | undefined>} bindings By `event.key`, letters in lower case.
 */
export function dispatchKey(event, bindings) {
  const action = bindings[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (!action || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}
