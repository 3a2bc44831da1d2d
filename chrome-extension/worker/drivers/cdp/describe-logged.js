// Runs in the page's own world, and in workers.

/**
 * Has the debugger write each object out in full at the moment that it is logged. Its own preview shows one level,
 * and what is read later may have changed or gone. The console itself stays as it is.
 * @param {string} tag Tells these descriptions from those of the page's own formatters.
 */
export function describeLogged(tag) {
  const scope = /** @type {any} */ (globalThis);
  const installed = Symbol.for(tag);
  if (scope.devtoolsFormatters?.[0]?.[installed]) return;
  /** @param {any} value */
  const isNode = (value) => value === globalThis || (globalThis.Node && value instanceof Node);

  /** @param {object} logged */
  const header = (logged) => {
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
    return [tag, whole ? 'whole' : 'cut', text];
  };
  const value = [{ [installed]: true, header, hasBody: () => false }, ...(scope.devtoolsFormatters ?? [])];
  Object.defineProperty(scope, 'devtoolsFormatters', { value, writable: true, configurable: true });
}
