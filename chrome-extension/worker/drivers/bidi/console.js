// Console lines and errors, as text.

import { textOf } from './values.js';

/** @type {import('./page-events.js').Translations} */
export const CONSOLE_EVENTS = {
  'log.entryAdded'({ type, method, args, text, source, stackTrace }, target) {
    if (type !== 'console') return;
    const stack = (stackTrace?.callFrames ?? []).map((/** @type {any} */ frame) => ({ url: frame.url, line: frame.lineNumber, column: frame.columnNumber, name: frame.functionName }));
    const described = args.map(textOf);
    const isFlat = args.every((/** @type {any} */ { type: kind, value }) => value === undefined || typeof value !== 'object' || kind === 'node' || kind === 'window');
    // Firefox's own text has the formatting and the errors' messages, but nothing of what objects hold.
    const objects = isFlat ? [] : described.filter((/** @type {unknown} */ _, /** @type {number} */ i) => Array.isArray(args[i].value));
    const line = objects.reduce((/** @type {string} */ rest, /** @type {{text: string}} */ each) => {
      const filled = rest.replace(/\b(Object|Array|Map|Set)\(\d+\)/, () => each.text);
      return filled === rest ? `${rest} ${each.text}` : filled;
    }, text ?? '');
    const whole = objects.every((/** @type {{whole: boolean}} */ each) => each.whole);
    target.emit('onConsole', { frameId: source.context, type: method === 'warn' ? 'warning' : method, text: line, whole, own: false, argumentCount: args.length, stack });
  },
  'window.error'({ context: frameId, thrown, category, text, inPromise, at }, target) {
    if (thrown) target.emit('onException', { frameId, summary: `Uncaught${inPromise ? ' (in promise)' : ''}`, thrown: text.replace(/^uncaught exception: /, ''), inPromise, at, stack: [] });
    else target.emit('onBrowserLog', { kind: /^(CSP|CORS|Mixed)/.test(category) ? 'security' : 'other', level: 'error', text, at });
  },
};
