// Runs in the page's own world.

/**
 * @param {any[]} elements
 * @param {string} name
 * @returns {{values?: unknown[], index?: number, method?: boolean}} With no values, `index` is that of an element that has no such property.
 */
export function readProperty(elements, name) {
  /** @type {(value: any) => unknown} The browser's own objects, such as a File, keep their fields on their prototype. */
  const spelled = (value) => {
    if (typeof value !== 'object' || !value || value instanceof Node || value === window || value.toJSON || !value[Symbol.toStringTag] || value instanceof Map) return value;
    if (Symbol.iterator in value) return Array.from(value, spelled);
    /** @type {Record<string, unknown>} */
    const fields = {};
    for (const key in value) fields[key] = value[key];
    return fields;
  };
  const values = [];
  for (const [index, element] of elements.entries()) {
    const value = element[name];
    if (!(name in element) || typeof value === 'function') return { index, method: name in element };
    values.push(spelled(value));
  }
  return { values };
}
