// Console lines and errors, as text.

import { describeLogged } from './describe-logged.js';

const TAG = 'flowctl.logged';
const NESTING_SUBTYPES = new Set([undefined, 'array', 'error', 'map', 'set', 'proxy']);

/** Where it has not run, lines say that they are not whole. */
export const FORMATTER_SCRIPT = `(${describeLogged})('${TAG}')`;

/** @type {Translations} */
export const CONSOLE_EVENTS = {
  'Runtime.consoleAPICalled'({ type, args, executionContextId, stackTrace }, channel) {
    const { frameId, kind = 'page' } = channel.contexts.get(executionContextId) ?? {};
    channel.emit('onConsole', { frameId, type, text: consoleText(args), whole: args.every(isWhole), own: kind !== 'page', argumentCount: args.length, stack: stackOf(stackTrace) });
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
 * @param {any[]} args
 * @returns {string}
 */
function consoleText(args) {
  const rest = args.map(describeValue);
  if (args[0]?.type !== 'string') return rest.join(' ');
  const first = String(rest.shift()).replace(/%[sdifoOc]/g, (mark) => {
    const value = rest.shift() ?? mark;
    return mark === '%c' ? '' : value;
  });
  return [first, ...rest].join(' ');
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
