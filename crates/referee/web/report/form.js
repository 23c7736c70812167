// A game's form of a text, which has the name of each part in braces.

/**
 * @param {string} form
 * @param {Record<string, string | number>} parts
 */
export function fillForm(form, parts) {
  return form.replace(/\{(\w+)\}/g, (_, name) => String(parts[name]));
}
