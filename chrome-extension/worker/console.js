// The text of console lines.

import { describeDeeply } from './scripts/describe-deeply.js';

const NESTING_SUBTYPES = new Set([undefined, 'array', 'error', 'map', 'set', 'proxy']);

export class ConsoleLine {
  /**
   * @param {import('./tab.js').Channel} channel
   * @param {any[]} args Runtime.RemoteObjects.
   */
  constructor(channel, args) {
    this.channel = channel;
    this.args = args;
    this.text = consoleText(args);
    /** The text still lacks what is nested in its objects. */
    this.partial = args.some(hasMore);
    /** Its objects went away with their page before they were read. */
    this.lost = false;
    /** @type {Promise<void> | undefined} */
    this.reading = undefined;
  }

  /** Completes the text. The browser's event shows only the first level of an object. */
  read() {
    this.reading ??= this.partial ? this.readObjects() : Promise.resolve();
    return this.reading;
  }

  async readObjects() {
    const objects = this.args.filter(hasMore);
    const reply = await this.channel.send('Runtime.callFunctionOn', {
      objectId: objects[0].objectId,
      functionDeclaration: String(describeDeeply),
      arguments: objects.map(({ objectId }) => ({ objectId })),
      returnByValue: true,
      silent: true,
    }).catch(() => undefined);
    const texts = reply?.result.value;
    this.lost = !Array.isArray(texts);
    if (!this.lost) this.text = consoleText(this.args, (arg) => texts[objects.indexOf(arg)] ?? describeValue(arg));
    this.partial = false;
    this.channel.tab.session.changed();
  }
}

/**
 * Whether a value holds more than its preview shows.
 * @param {any} value A Runtime.RemoteObject.
 */
function hasMore({ type, subtype, objectId, preview }) {
  if (type !== 'object' || !objectId || !NESTING_SUBTYPES.has(subtype)) return false;
  if (!preview || preview.overflow || preview.entries || subtype === 'proxy') return true;
  /** @type {{name: string, type: string, subtype?: string, value?: string}[]} */
  const properties = preview.properties;
  if (subtype === 'error') return properties.some(({ name }) => name !== 'stack' && name !== 'message');
  return properties.some((each) => each.type === 'accessor' || (each.type === 'object' && each.subtype !== 'null') || each.value?.includes('…'));
}

/**
 * @param {any[]} args
 * @param {(value: any) => string} [describe]
 * @returns {string}
 */
export function consoleText(args, describe = describeValue) {
  const rest = args.map((arg) => describe(arg));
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
export function describeValue(value) {
  const { preview } = value;
  if (!preview || (value.subtype && value.subtype !== 'array')) return 'value' in value ? String(value.value) : value.description ?? value.type;
  const isArray = value.subtype === 'array';
  const parts = preview.properties.map((/** @type {any} */ { name, value: inner }) => (isArray ? inner : `${name}: ${inner}`));
  return isArray ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`;
}
