// Console lines and errors, as text.

import { consoleText } from '../../console-text.js';
import { describeLogged } from '../../scripts/describe-logged.js';

const TAG = 'flowctl.logged';
const NESTING_SUBTYPES = new Set([undefined, 'array', 'error', 'map', 'set', 'proxy']);

/**
 * Runs in the page, and in workers. The debugger's own preview shows one level. The console itself stays as it is.
 * @param {string} tag Tells these descriptions from those of the page's own formatters.
 * @param {typeof describeLogged} describe
 */
function addFormatter(tag, describe) {
  const scope = /** @type {any} */ (globalThis);
  const installed = Symbol.for(tag);
  if (scope.devtoolsFormatters?.[0]?.[installed]) return;
  /** @param {object} logged */
  const header = (logged) => {
    const found = describe(logged);
    return found && [tag, found.whole ? 'whole' : 'cut', found.text];
  };
  const value = [{ [installed]: true, header, hasBody: () => false }, ...(scope.devtoolsFormatters ?? [])];
  Object.defineProperty(scope, 'devtoolsFormatters', { value, writable: true, configurable: true });
}

/** Where it has not run, lines say that they are not whole. */
export const FORMATTER_SCRIPT = `(${addFormatter})('${TAG}', ${describeLogged})`;

/** @type {Translations} */
export const CONSOLE_EVENTS = {
  'Runtime.consoleAPICalled'({ type, args, executionContextId, stackTrace }, channel) {
    const { frameId, kind = 'page' } = channel.contexts.get(executionContextId) ?? {};
    channel.emit('onConsole', { frameId, type, text: consoleText(args.map(describeValue), args[0]?.type === 'string'), whole: args.every(isWhole), own: kind !== 'page', argumentCount: args.length, stack: stackOf(stackTrace) });
  },
  'Runtime.exceptionThrown'({ exceptionDetails: details }, channel) {
    const { exception, text, executionContextId, stackTrace } = details;
    const frameId = channel.contexts.get(executionContextId)?.frameId;
    channel.emit('onException', { frameId, summary: text, thrown: exception && describeValue(exception), inPromise: text.includes('(in promise)'), at: positionOf(details), stack: stackOf(stackTrace) });
  },
  'Log.entryAdded': ({ entry }, channel) => channel.emit('onBrowserLog', { kind: entry.source, level: entry.level, text: entry.text, at: positionOf(entry), requestId: entry.networkRequestId }),
};

/** @type {(place: any) => Position} */
const positionOf = ({ url, lineNumber, columnNumber, functionName }) => ({ url, line: lineNumber, column: columnNumber, name: functionName });

/** @type {(trace: any) => Position[]} */
const stackOf = (trace) => trace?.callFrames.map(positionOf) ?? [];

/**
 * @param {any} value A Runtime.RemoteObject.
 * @returns {{text: string, whole: boolean} | undefined} What describeLogged made of it.
 */
function descriptionOf({ customPreview }) {
  const [tag, extent, text] = customPreview ? JSON.parse(customPreview.header) : [];
  return tag === TAG ? { text, whole: extent === 'whole' } : undefined;
}

/**
 * Whether the text of a value leaves nothing out.
 * @param {any} value A Runtime.RemoteObject.
 */
function isWhole(value) {
  const { type, subtype, preview } = value;
  if (type !== 'object' || !NESTING_SUBTYPES.has(subtype)) return true;
  /** @type {{name: string, type: string, value?: string}[]} */
  const properties = preview?.properties ?? [];
  const flat = () => preview && !preview.overflow && !preview.entries && properties.every((each) => !/object|accessor/.test(each.type) && !each.value?.includes('…'));
  return descriptionOf(value)?.whole ?? (value.className === 'Window' || Boolean(flat()));
}

/**
 * @param {any} value A Runtime.RemoteObject.
 * @returns {string}
 */
function describeValue(value) {
  const { preview } = value;
  const described = descriptionOf(value);
  if (described) return described.text;
  if (!preview || (value.subtype && value.subtype !== 'array')) return 'value' in value ? String(value.value) : value.description ?? value.type;
  const isArray = value.subtype === 'array';
  const parts = preview.properties.map((/** @type {any} */ { name, value: inner }) => (isArray ? inner : `${name}: ${inner}`));
  return isArray ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`;
}
