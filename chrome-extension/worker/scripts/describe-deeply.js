// Runs in the world that logged the values.

/**
 * Writes each value out with what is nested in it, to 20 levels and 20,000 values.
 * @param {...unknown} values
 * @returns {string[]}
 */
export function describeDeeply(...values) {
  let valuesLeft = 20000;
  /**
   * @param {any} value
   * @param {unknown[]} parents
   * @returns {string}
   */
  const describe = (value, parents) => {
    if (typeof value === 'function') return 'function';
    if (typeof value !== 'object' || value === null) return String(value);
    if (parents.includes(value)) return '[circular]';
    if (parents.length >= 20 || valuesLeft <= 0) return '…';
    if (value === globalThis || (globalThis.Node && value instanceof Node)) return `[${value.nodeName ?? 'window'}]`;
    if (value instanceof Date || value instanceof RegExp || value instanceof URL) return String(value);
    if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
    const inner = [...parents, value];
    /** @param {() => unknown} get A getter may throw. */
    const nested = (get) => {
      valuesLeft--;
      try {
        return describe(get(), inner);
      } catch {
        return '[unreadable]';
      }
    };
    if (Array.isArray(value) || value instanceof Set) return `[${[...value].map((item) => nested(() => item)).join(', ')}]`;
    const isError = value instanceof Error;
    const fields = [];
    if (!isError && typeof value.entries === 'function' && Symbol.iterator in value) {
      for (const [key, item] of value.entries()) fields.push(`${nested(() => key)}: ${nested(() => item)}`);
    } else {
      for (const key in value) if (!isError || (key !== 'cause' && Object.hasOwn(value, key))) fields.push(`${key}: ${nested(() => value[key])}`);
    }
    const body = `{${fields.join(', ')}}`;
    if (!isError) return body;
    const causes = [...('cause' in value ? [value.cause] : []), ...(value instanceof AggregateError ? value.errors : [])];
    const head = String(value.stack).includes(value.message) ? value.stack ?? String(value) : String(value);
    return [fields.length ? `${head} ${body}` : head, ...causes.map((cause) => `Caused by: ${nested(() => cause)}`)].join('\n');
  };
  return values.map((value) => describe(value, []));
}
