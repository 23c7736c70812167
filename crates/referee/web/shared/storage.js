// What a page keeps across a reload. A browser may forbid storage, and then the page merely forgets.

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`referee.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`referee.${key}`, JSON.stringify(value));
  } catch {
    // The choice still holds until the page is closed.
  }
}
