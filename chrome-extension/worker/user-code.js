// Runs a flow's JavaScript in the page's own world, whatever its Content-Security-Policy.

import { evaluate } from './page-calls.js';
import { documentGone, Failure, shorten } from './problems.js';

const STACK_LINES = 3;

/**
 * Runs in the page. It leaves JSON alone, as a page may have replaced it.
 * @param {() => Promise<unknown>} run
 */
async function capture(run) {
  /**
   * @param {any} value
   * @param {unknown[]} parents
   * @returns {unknown}
   */
  const plain = (value, parents) => {
    if (typeof value === 'bigint') return `${value}`;
    if (typeof value === 'number') return value - value === 0 ? value + 0 : null;
    if (typeof value === 'function' || typeof value === 'symbol') return undefined;
    if (typeof value !== 'object' || value === null) return value;
    if (parents.includes(value) || parents.length > 64) return '[circular]';
    if (value instanceof Node || value === window) return `[${value.nodeName ?? 'window'}]`;
    if (value instanceof Error) return `${value}`;
    const inner = [...parents, value];
    if (typeof value.toJSON === 'function' && !Array.isArray(value)) return plain(value.toJSON(), inner);
    if (Symbol.iterator in value && !(value instanceof Map)) return [...value].map((item) => plain(item, inner) ?? null);
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, inner)]).filter(([, item]) => item !== undefined));
  };
  try {
    let value = await run();
    // A function is truthy whatever it would return, so one that is given is called.
    if (typeof value === 'function') value = await value();
    return { value: plain(value, []), truthy: Boolean(value) };
  } catch (error) {
    return { thrown: error instanceof Error ? `${error}` : `${/** @type {any} */ (error)?.message ?? error}`, stack: error instanceof Error ? error.stack : '' };
  }
}

/**
 * @param {import('./frame.js').Frame} frame
 * @param {string} code An expression, or statements with `return`.
 * @param {Record<string, unknown>} [vars]
 * @returns {Promise<{value?: unknown, truthy?: boolean, thrown?: string, details?: string[], returnless?: boolean}>}
 */
export async function runUserCode({ pageWorld }, code, vars = {}) {
  if (!pageWorld) throw documentGone();
  /** @param {string} body */
  const run = (body) => evaluate(pageWorld, `(${capture})(() => ((vars) => (async () => ${body})())(${JSON.stringify(vars)}))`, {
    allowUnsafeEvalBlockedByCSP: false,
  });
  // Errors at run time come back as values, so one here means that nothing has run.
  let { result, exceptionDetails } = await run(`(${code.trim().replace(/;+$/, '')}\n)`);
  const uncommented = code.trim().replace(/;\s*\/\/.*$/, '');
  if (exceptionDetails && uncommented !== code.trim()) ({ result, exceptionDetails } = await run(`(${uncommented}\n)`));
  const returnless = Boolean(exceptionDetails) && !/\breturn\b/.test(code);
  if (exceptionDetails) ({ result, exceptionDetails } = await run(`{${code}\n}`));
  if (exceptionDetails) throw new Failure(`the code does not parse: ${(exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n')[0]}`);
  const { stack, thrown, ...outcome } = result.value;
  if (thrown === undefined) return { ...outcome, returnless };
  const details = String(stack ?? '').split('\n').map((line) => line.trim()).filter((line) => /^at .*\w+:\/\//.test(line)).slice(0, STACK_LINES);
  return { thrown: shorten(thrown.replace(/\s+/g, ' '), 1000), details };
}
