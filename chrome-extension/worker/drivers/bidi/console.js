// Console lines and errors, as text.

import { consoleText } from '../../console-text.js';
import { describeLogged } from '../../scripts/describe-logged.js';
import { textOf } from './values.js';

const TAG = 'flowctl.logged ';

/**
 * Runs in the page. The protocol leaves out what errors and the browser's own objects hold, so a last argument says it.
 * @param {string} tag
 * @param {typeof describeLogged} describe
 */
function describeArguments(tag, describe) {
  const { apply } = Reflect;
  const { stringify } = JSON;
  for (const name of /** @type {const} */ (['debug', 'error', 'info', 'log', 'trace', 'warn'])) {
    console[name] = new Proxy(console[name], {
      apply: (method, self, args) => apply(method, self, [...args, tag + stringify(args.map((each) => (typeof each === 'object' && each ? describe(each) : null)))]),
    });
  }
}

export const DESCRIBING_SCRIPT = `(${describeArguments})('${TAG}', ${describeLogged})`;

/** @type {import('./page-events.js').Translations} */
export const CONSOLE_EVENTS = {
  'log.entryAdded'({ type, method, args, text: shown, source, stackTrace }, target) {
    if (type !== 'console') return;
    /** @type {Position[]} */
    const stack = (stackTrace?.callFrames ?? []).map((/** @type {any} */ frame) => ({ url: frame.url, line: frame.lineNumber, column: frame.columnNumber, name: frame.functionName }));
    let described = [];
    for (; args.at(-1)?.type === 'string' && args.at(-1).value.startsWith(TAG); stack.shift()) described = JSON.parse(args.pop().value.slice(TAG.length));
    /** @type {{text: string, whole: boolean}[]} */
    const parts = args.map((/** @type {any} */ each, /** @type {number} */ i) => described[i] ?? textOf(each));
    const own = consoleText(parts.map(({ text }) => text), args[0]?.type === 'string');
    // Only Firefox's text has the message of an error that nobody described.
    const needsShown = args.some((/** @type {any} */ each, /** @type {number} */ i) => each.type === 'error' && !described[i]);
    const text = !needsShown ? own : [shown, ...parts.filter((_, i) => Array.isArray(args[i].value)).map((part) => part.text)].join(' ');
    const whole = parts.every((part) => part.whole);
    target.emit('onConsole', { frameId: source.context, type: method === 'warn' ? 'warning' : method, text, whole, own: false, argumentCount: args.length, stack });
  },
  'window.workerLine'({ level, parts, url }, target) {
    const line = { type: level === 'warn' ? 'warning' : level, text: consoleText(parts, true), whole: true, own: false, argumentCount: parts.length, stack: [{ url }] };
    target.emit('onConsole', line, target.context.network.workers);
  },
  'window.error'({ thrown, category, text, inPromise, at }, target) {
    if (thrown) target.emit('onException', { summary: `Uncaught${inPromise ? ' (in promise)' : ''}`, thrown: text.replace(/^uncaught exception: /, ''), inPromise, at, stack: [] });
    else target.emit('onBrowserLog', { kind: /^(CSP|CORS|Mixed)/.test(category) ? 'security' : 'other', level: 'error', text, at });
  },
};
