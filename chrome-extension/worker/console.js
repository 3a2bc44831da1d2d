// The text of console lines.

import { ignore } from './problems.js';
import { describeLogged } from './scripts/describe-logged.js';

/** @typedef {import('./tab.js').Channel} Channel */

const TAG = 'flowctl.logged';
const SCRIPT = `(${describeLogged})('${TAG}')`;
const NESTING_SUBTYPES = new Set([undefined, 'array', 'error', 'map', 'set', 'proxy']);

/** Makes a session's console lines include what is nested in their objects. */
export class WholeLines {
  /** @param {import('./session.js').Session} session */
  constructor(session) {
    this.session = session;
    /** @type {WeakMap<Channel, Promise<{identifier?: string} | void>>} */
    this.scripts = new WeakMap();
  }

  start() {
    return this.session.everywhere((channel) => this.prepare(channel), true);
  }

  /**
   * Where this fails, lines say that they are not whole.
   * @param {Channel} channel
   */
  prepare(channel) {
    if (!this.scripts.has(channel)) {
      channel.send('Runtime.setCustomObjectFormatterEnabled', { enabled: true }).catch(ignore);
      const added = channel.isWorker
        ? channel.send('Runtime.evaluate', { expression: SCRIPT })
        : channel.send('Page.addScriptToEvaluateOnNewDocument', { source: SCRIPT, runImmediately: true });
      this.scripts.set(channel, added.catch(ignore));
    }
    return this.scripts.get(channel);
  }

  undo() {
    return this.session.everywhere(async (channel) => {
      const identifier = (await this.scripts.get(channel))?.identifier;
      if (identifier) await channel.send('Page.removeScriptToEvaluateOnNewDocument', { identifier });
    });
  }
}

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
export function isWhole(value) {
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
export function consoleText(args) {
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
export function describeValue(value) {
  const { preview } = value;
  const described = descriptionOf(value);
  if (described) return described.text;
  if (!preview || (value.subtype && value.subtype !== 'array')) return 'value' in value ? String(value.value) : value.description ?? value.type;
  const isArray = value.subtype === 'array';
  const parts = preview.properties.map((/** @type {any} */ { name, value: inner }) => (isArray ? inner : `${name}: ${inner}`));
  return isArray ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`;
}
