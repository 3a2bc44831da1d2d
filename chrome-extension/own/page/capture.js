'use strict';
// Runs in an allowlisted page's own world, and keeps its console lines and errors until someone asks.
// Nothing leaves the page by itself, and nothing here may change what the page does.

(() => {
  const KEY = Symbol.for('flowctl.capture');
  if (KEY in window) {
    /** @type {any} */ (window)[KEY].resume();
    return;
  }
  const KEPT = { logs: 1000, calls: 300 };
  const TEXT_CHARS = 10000;
  const STACK_LINES = 8;
  const PREVIEWED = 8;
  const { now } = Date;
  const { parse } = JSON;

  /** @type {{logs: any[], calls: any[]}} */
  const kept = { logs: [], calls: [] };
  let revision = 0;
  let busy = false;

  const capture = {
    on: true,
    late: document.scripts.length > 0,
    now,
    /**
     * @template {object} T
     * @param {'logs' | 'calls'} part
     * @param {T} fields
     */
    add(part, fields) {
      const record = { ...fields, ts: now(), page: location.href, key: ++revision, revision };
      const list = kept[part];
      // A flood of chatter must not push out the errors.
      if (list.length >= KEPT[part]) list.splice(Math.max(0, list.slice(0, KEPT[part] / 2).findIndex(({ level }) => level !== 'error')), 1);
      list.push(record);
      return record;
    },
    /** @type {(record: object, fields: object) => void} */
    change: (record, fields) => void Object.assign(record, fields, { revision: ++revision }),
    /** @param {number} seen */
    since: (seen) => ({ revision, late: capture.late, records: [...kept.logs, ...kept.calls].filter((record) => record.revision > seen) }),
    /** @type {(part: 'logs' | 'calls', seen: number) => void} */
    clear(part, seen) {
      kept[part] = kept[part].filter((record) => record.key > seen);
    },
    resume() {
      capture.on = true;
      listen();
    },
    /**
     * @template T
     * @param {() => T} observe It may fail on a page's odd values, or make the page log in turn.
     */
    quietly(observe) {
      if (!capture.on || busy) return undefined;
      busy = true;
      try {
        return observe();
      } catch {
        return undefined;
      } finally {
        busy = false;
      }
    },
  };
  Object.defineProperty(window, KEY, { value: capture });

  /** @type {(kind: string, level: string, text: string, at?: string, stack?: string[]) => void} */
  const log = (kind, level, text, at, stack) => void capture.add('logs', { kind, level, text: text.slice(0, TEXT_CHARS), at, stack });

  /**
   * Like the console, it calls no getter.
   * @param {any} value
   * @param {number} [depth]
   * @returns {string}
   */
  function describe(value, depth = 0) {
    if (typeof value === 'function') return `function ${value.name}`;
    if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof Date || value instanceof RegExp) return String(value);
    if (value instanceof Node) return value.nodeName.toLowerCase();
    const isArray = Array.isArray(value);
    if (depth > 1 || ArrayBuffer.isView(value)) return value.constructor?.name ?? 'Object';
    const keys = Object.keys(isArray ? value.slice(0, PREVIEWED + 1) : value);
    const parts = keys.slice(0, PREVIEWED).map((key) => `${isArray ? '' : `${key}: `}${describe(Object.getOwnPropertyDescriptor(value, key)?.value, depth + 1)}`);
    if (keys.length > PREVIEWED) parts.push('…');
    return isArray ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`;
  }

  /** @param {unknown[]} values */
  function format(values) {
    const rest = values.map((value) => describe(value));
    if (typeof values[0] !== 'string') return rest.join(' ');
    const first = String(rest.shift()).replace(/%[sdifoOc]/g, (mark) => {
      const value = rest.shift() ?? mark;
      return mark === '%c' ? '' : value;
    });
    return [first, ...rest].join(' ');
  }

  /** @param {any} error */
  function stackOf(error) {
    const lines = String(error?.stack ?? '').split('\n').filter((line) => /^\s+at .*:\d+/.test(line) && !line.includes('chrome-extension:'));
    return lines.slice(0, STACK_LINES).map((line) => line.trim().slice(3));
  }

  /** @param {string[]} stack */
  const positionOf = (stack) => stack[0]?.replace(/^.* \(|\)$/g, '');

  for (const method of /** @type {const} */ (['debug', 'log', 'info', 'warn', 'error', 'assert'])) {
    console[method] = new Proxy(/** @type {(...values: any[]) => void} */ (console[method]), {
      apply(write, self, values) {
        capture.quietly(() => {
          if (method === 'assert' && values[0]) return;
          const [level, text] = method === 'assert' ? ['error', `Assertion failed: ${format(values.slice(1))}`] : [method, format(values)];
          const stack = stackOf(new Error());
          log('console', level, text, positionOf(stack), level === 'error' ? stack : undefined);
        });
        return Reflect.apply(write, self, values);
      },
    });
  }

  /** @type {Record<string, (event: any) => void>} */
  const observers = {
    error({ target, error, message, filename, lineno, colno }) {
      const source = target.currentSrc || target.src || target.href?.baseVal || target.href;
      if (target === window) log('exception', 'error', error ? describe(error) : message, filename ? `${filename}:${lineno}:${colno}` : undefined, stackOf(error));
      else log('resource', 'error', `Failed to load <${target.localName}>: ${source}`, source);
    },
    unhandledrejection: ({ reason }) => log('rejection', 'error', describe(reason), positionOf(stackOf(reason)), stackOf(reason)),
    securitypolicyviolation({ blockedURI, effectiveDirective, disposition, sourceFile, lineNumber }) {
      const text = `${blockedURI} violates the Content Security Policy directive ${effectiveDirective}`;
      log('csp', disposition === 'enforce' ? 'error' : 'warn', text, sourceFile ? `${sourceFile}:${lineNumber}` : undefined);
    },
    'flowctl-capture'({ detail }) {
      const { level, text, stop } = parse(detail);
      if (!stop) return log('console', level, text);
      Object.assign(capture, { on: false, late: true });
      return void Object.assign(kept, { logs: [], calls: [] });
    },
  };

  /** @param {Event} event */
  function observe(event) {
    capture.quietly(() => observers[event.type](event));
  }

  function listen() {
    for (const type of Object.keys(observers)) addEventListener(type, observe, true);
  }

  listen();
})();
