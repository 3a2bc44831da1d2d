// Reads the arguments of live commands, which may come from a client that no schema has checked.

import { Failure, quote } from '../problems.js';

/**
 * A value above `most` counts as `most`.
 * @template A
 * @param {A} args
 * @param {keyof A & string} key
 * @param {number} usual
 * @param {number} [most]
 */
export function count(args, key, usual, most = Infinity) {
  const given = /** @type {any} */ (args[key] ?? usual);
  const value = typeof given === 'string' && given.trim() ? Number(given) : given;
  if (!Number.isInteger(value) || value < 0) throw new Failure(`${key} must be a whole number, 0 or more, not ${quote(given)}`);
  return Math.min(value, most);
}

/**
 * A list, or comma-separated text. None given means all.
 * @template A
 * @param {A} args
 * @param {keyof A & string} key
 * @param {string[]} known
 * @returns {string[]}
 */
export function choices(args, key, known) {
  const given = [args[key] ?? []].flat().join(',').split(',').map((each) => each.trim()).filter(Boolean);
  const chosen = given.map((each) => (each === 'warning' ? 'warn' : each));
  const unknown = chosen.find((each) => !known.includes(each));
  if (unknown) throw new Failure(`${key} takes ${known.join(', ')}, not ${quote(unknown)}`);
  return chosen.length ? chosen : known;
}

/**
 * @param {{q?: string}} args
 * @returns {(text: string) => boolean} Whether a text holds `q`, in any case.
 */
export function query(args) {
  const wanted = String(args.q ?? '').toLowerCase();
  return (text) => text.toLowerCase().includes(wanted);
}
