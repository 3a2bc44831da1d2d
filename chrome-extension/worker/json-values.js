// Merges and compares JSON.

const exact = /** @type {any} */ (JSON);

/** @type {(value: any) => boolean} */
const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value) && !exact.isRawJSON(value);

/** @param {string} text Its numbers keep their digits when they are written again. */
function parseExactly(text) {
  return JSON.parse(text, (_, value, /** @type {{source?: string}} */ { source } = {}) => (typeof value === 'number' ? exact.rawJSON(source) : value));
}

/** @type {(target: any, patch: any) => unknown} */
function merged(target, patch) {
  if (!isMap(patch)) return patch;
  const fields = new Map(isMap(target) ? Object.entries(target) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) fields.delete(name);
    else fields.set(name, merged(fields.get(name), value));
  }
  return Object.fromEntries(fields);
}

/** @type {(target: string, patch: string) => string} A merge patch, as in RFC 7396. It throws on what is not JSON. */
export function mergeJson(target, patch) {
  return JSON.stringify(merged(parseExactly(target), parseExactly(patch)));
}

/** @type {(verdicts: (boolean | undefined)[]) => boolean | undefined} */
const all = (verdicts) => (verdicts.includes(false) ? false : verdicts.every(Boolean) || undefined);

/** @type {(text: unknown, other: unknown) => boolean} */
const spells = (text, other) => (typeof other === 'number' || typeof other === 'boolean') && text === String(other);

/** @type {(value: any, part: any) => boolean | undefined} */
function contains(value, part) {
  if (spells(value, part) || spells(part, value)) return undefined;
  if (Array.isArray(part)) return Array.isArray(value) && value.length === part.length && all(part.map((item, i) => contains(value[i], item)));
  if (!isMap(part)) return value === part && (!Number.isInteger(part) || Number.isSafeInteger(part) || undefined);
  if (!isMap(value)) return false;
  const names = Object.keys(part);
  return names.length ? all(names.map((name) => Object.hasOwn(value, name) && contains(value[name], part[name]))) : !Object.keys(value).length;
}

/**
 * A map may have more keys than the wanted one, unless that is empty. A list has just the wanted items, in order.
 * @type {(text: string, part: unknown) => boolean | undefined} Undefined if it rests on an integer that has lost digits, or on "1" against 1.
 */
export function jsonContains(text, part) {
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    return false;
  }
  return contains(value, part);
}
