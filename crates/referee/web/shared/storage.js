// What a page keeps across a reload. A browser may forbid storage, and then the page merely forgets.

/** @typedef {"localStorage" | "sessionStorage"} Store The second is for one tab alone. */

/**
 * @param {string} key
 * @param {Store} store
 * @returns {any}
 */
export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`referee.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Store} store
 */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(`referee.${key}`, JSON.stringify(value));
  } catch {
    // The choice still holds until the page is closed.
  }
}
