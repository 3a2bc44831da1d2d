// The protocol's form of JavaScript values.

/** @typedef {{type: string, value?: any, internalId?: string}} RemoteValue A value that comes twice has its content only once. */

/**
 * As JSON would have it.
 * @param {RemoteValue} remote
 * @param {Map<string | undefined, unknown>} [seen]
 * @returns {any}
 */
export function valueOf({ type, value, internalId }, seen = new Map()) {
  if (type === 'null') return null;
  if (type === 'number') return typeof value === 'number' ? value : (value === '-0' ? 0 : null);
  if (type !== 'array' && type !== 'object') return typeof value === 'object' ? {} : value;
  if (!value) return seen.get(internalId) ?? {};
  const plain = type === 'array'
    ? value.map((/** @type {RemoteValue} */ item) => valueOf(item, seen) ?? null)
    : Object.fromEntries(value.map((/** @type {[string, RemoteValue]} */ [key, item]) => [key, valueOf(item, seen)]));
  if (internalId) seen.set(internalId, plain);
  return plain;
}

/**
 * As a console line shows it. The protocol leaves out what errors and some other objects hold.
 * @param {RemoteValue} logged
 * @returns {{text: string, whole: boolean}}
 */
export function textOf(logged) {
  let whole = true;
  /** @type {(remote: RemoteValue | string) => string} */
  const describe = (remote) => {
    if (typeof remote === 'string') return remote;
    const { type, value, internalId } = remote;
    if (type === 'undefined' || type === 'null' || type === 'function') return type;
    if (type === 'node' || type === 'window') return `[${value?.localName?.toUpperCase() ?? type}]`;
    if (type === 'regexp') return `/${value.pattern}/${value.flags ?? ''}`;
    if (value === undefined) {
      whole &&= Boolean(internalId) && type !== 'error';
      return internalId ? '[as above]' : `[${type}]`;
    }
    if (!Array.isArray(value)) return String(value);
    if (type === 'object' || type === 'map') return `{${value.map((entry) => entry.map(describe).join(': ')).join(', ')}}`;
    return `[${value.map(describe).join(', ')}]`;
  };
  return { text: describe(logged), whole };
}

/** @param {{type: string, value: string}} bytes */
export function bodyTextOf({ type, value }) {
  return { text: value, isBase64: type === 'base64' };
}
