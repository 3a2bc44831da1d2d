// The two ways in which a command can be refused.

import { shorten } from '../page/strings.js';

export { shorten } from '../page/strings.js';

/** Ends the command. */
export class Failure extends Error {
  /** @param {Problem | string} problem */
  constructor(problem) {
    super(typeof problem === 'string' ? problem : problem.message);
    /** @type {Problem} */
    this.problem = typeof problem === 'string' ? { message: problem } : problem;
  }
}

/** May pass if the command waits. Nothing has been delivered to the page. */
export class Obstacle extends Failure {}

/** The document that was being looked at has gone. */
export function documentGone() {
  return new Obstacle({ kind: 'gone', message: 'the page keeps navigating' });
}

/** @param {unknown} error */
export function isGone(error) {
  return error instanceof Obstacle && error.problem.kind === 'gone';
}

/**
 * For `catch`, where a vanished document is as good as an answer.
 * @param {unknown} error
 * @returns {undefined}
 */
export function unlessGone(error) {
  if (!isGone(error)) throw error;
  return undefined;
}

/** For `catch` on a command whose tab may have closed, which someone else reports. */
export function ignore() {}

/** @param {unknown} value */
export function quote(value) {
  return typeof value === 'string' ? JSON.stringify(shorten(value, 200)) : shorten(JSON.stringify(value) ?? 'undefined', 200);
}

/** @type {(driver: Driver, what: string) => Failure} */
export function lacking({ missing }, what) {
  return new Failure({ message: `${what} needs ${missing}`, fatal: true });
}
