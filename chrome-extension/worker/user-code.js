// Runs a flow's JavaScript in the page's own world, whatever its Content-Security-Policy.

import { isPlainScript, returningLast } from './last-statement.js';
import { documentGone, Failure, shorten } from './problems.js';

const STACK_LINES = 3;

/**
 * Runs in the page. It leaves JSON alone, as a page may have replaced it.
 * @param {() => any} run
 * @param {boolean} incidental The value is that of a last statement, which may be there only for its effect.
 *   So it is not awaited, called or used up, and it is no error if it cannot be read.
 * @param {unknown} [given] For code that is a function.
 */
async function capture(run, incidental, given) {
  let room = incidental ? 100000 : Infinity;
  /**
   * @param {any} value
   * @param {unknown[]} parents
   * @returns {unknown}
   */
  const plain = (value, parents) => {
    if (--room < 0) throw new RangeError('too large');
    if (typeof value === 'bigint') return `${value}`;
    if (typeof value === 'number') return value - value === 0 ? value + 0 : null;
    if (typeof value === 'function' || typeof value === 'symbol') return undefined;
    if (typeof value !== 'object' || value === null) return value;
    if (parents.includes(value) || parents.length > 64) return '[circular]';
    if (value instanceof Node || value === window) return `[${value.nodeName ?? 'window'}]`;
    if (value instanceof Error) return `${value}`;
    if (incidental && (typeof value.then === 'function' || typeof value.next === 'function')) return undefined;
    const inner = [...parents, value];
    if (typeof value.toJSON === 'function' && !Array.isArray(value)) return plain(value.toJSON(), inner);
    if (Symbol.iterator in value && !(value instanceof Map)) {
      const items = [];
      for (const item of value) items[items.length] = plain(item, inner) ?? null;
      return items;
    }
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, inner)]).filter(([, item]) => item !== undefined));
  };
  try {
    let value = run();
    if (incidental) {
      try {
        return { value: plain(value, []) };
      } catch {
        return {};
      }
    }
    value = await value;
    // A function is truthy whatever it would return, so one that is given is called.
    if (typeof value === 'function') value = await value(given);
    return { value: plain(value, []), truthy: Boolean(value) };
  } catch (error) {
    return { thrown: error instanceof Error ? `${error}` : `${/** @type {any} */ (error)?.message ?? error}`, stack: error instanceof Error ? error.stack : '' };
  }
}

/**
 * @param {Frame} frame
 * @param {string} code An expression, or statements.
 * @param {Record<string, unknown>} [vars]
 * @param {{as: string, from: string}} [given] A name for the code, and the expression that it stands for. If that gives nothing the outcome is `absent`, and no code has run.
 * @returns {Promise<{value?: unknown, truthy?: boolean, thrown?: string, details?: string[], returnless?: boolean, absent?: boolean}>}
 *   `returnless` marks a value that no check may rest on.
 */
export async function runUserCode({ pageWorld }, code, vars = {}, given = undefined) {
  if (!pageWorld) throw documentGone();
  /** @param {string} expression */
  const inPage = (expression) => pageWorld.driver.evaluate(pageWorld, expression, true);
  /** @param {string} expression */
  const withGiven = (expression) => (given ? `((${given.as}) => ${given.as} ? ${expression} : { absent: true })(${given.from})` : expression);
  /** @param {string} body */
  const run = (body, incidental = false) => inPage(withGiven(
    `(${capture})(() => ((vars) => (${incidental ? '' : 'async'} () => ${body})())(${JSON.stringify(vars)}), ${incidental}, ${given?.as})`));
  /** @param {string} body */
  const parses = async (body) => !(await inPage(`void (() => {${body}})`)).thrown;
  // Errors at run time come back as values, so one here means that nothing has run.
  let { value, thrown: unparsed } = await run(`(${code.trim().replace(/;+$/, '')}\n)`);
  const uncommented = code.trim().replace(/;\s*\/\/.*$/, '');
  if (unparsed && uncommented !== code.trim()) ({ value, thrown: unparsed } = await run(`(${uncommented}\n)`));
  const script = Boolean(unparsed) && await isPlainScript(code, parses);
  const returnless = script || (Boolean(unparsed) && !/\breturn\b/.test(code));
  if (unparsed) ({ value, thrown: unparsed } = await run(`{${script ? await returningLast(code, parses) : code}\n}`, script));
  if (unparsed) throw new Failure(`the code does not parse: ${unparsed.split('\n')[0]}`);
  const { stack, thrown, ...outcome } = value;
  if (thrown === undefined) return { ...outcome, returnless };
  const details = String(stack ?? '').split('\n').map((line) => line.trim()).filter((line) => /^at .*\w+:\/\//.test(line)).slice(0, STACK_LINES);
  return { thrown: shorten(thrown.replace(/\s+/g, ' ').trim() || 'a value with no message', 1000), details };
}
