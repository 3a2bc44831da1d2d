// Runs in the page's own world, and in workers.

/**
 * Writes an object out in full at the moment that it is logged. What is read later may have changed or gone.
 * @param {object} logged
 * @returns {{text: string, whole: boolean} | null} Null for what the browser describes better.
 */
export function describeLogged(logged) {
  /** @param {any} value */
  const isNode = (value) => value === globalThis || (globalThis.Node && value instanceof Node);
  if (typeof logged === 'function' || isNode(logged) || logged instanceof Promise) return null;
  let valuesLeft = 100000;
  let whole = true;
  /** @type {Map<object, string>} */
  const written = new Map();
  /** @type {(get: () => any, depth: number) => string} A getter may throw. */
  const describe = (get, depth) => {
    try {
      const value = get();
      valuesLeft--;
      if (typeof value === 'function') return 'function';
      if (typeof value !== 'object' || value === null) return String(value);
      if (written.has(value)) return String(written.get(value));
      whole &&= depth < 100 && valuesLeft > 0;
      if (!whole) return '…';
      written.set(value, '[circular]');
      const text = describeObject(value, depth + 1);
      written.set(value, text.length > 200 ? '[as above]' : text);
      return text;
    } catch {
      return '[unreadable]';
    }
  };
  /** @type {(value: any, depth: number) => string} */
  const describeObject = (value, depth) => {
    if (isNode(value)) return `[${value.nodeName ?? 'window'}]`;
    if (value instanceof Date || value instanceof RegExp || value instanceof URL) return String(value);
    if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
    if (Array.isArray(value) || value instanceof Set) return `[${[...value].map((item) => describe(() => item, depth)).join(', ')}]`;
    const isError = value instanceof Error;
    const fields = [];
    if (!isError && typeof value.entries === 'function' && Symbol.iterator in value) {
      for (const [key, item] of value.entries()) fields.push(`${describe(() => key, depth)}: ${describe(() => item, depth)}`);
    } else {
      for (const key in value) if (!isError || (key !== 'cause' && Object.hasOwn(value, key))) fields.push(`${key}: ${describe(() => value[key], depth)}`);
    }
    const body = `{${fields.join(', ')}}`;
    if (!isError) return body;
    const causes = [...('cause' in value ? [value.cause] : []), ...(value instanceof AggregateError ? value.errors : [])];
    const head = value.stack?.includes(value.message) ? value.stack : String(value);
    return [fields.length ? `${head} ${body}` : head, ...causes.map((cause) => `Caused by: ${describe(() => cause, depth)}`)].join('\n');
  };
  const text = describe(() => logged, 0);
  return { text, whole };
}
