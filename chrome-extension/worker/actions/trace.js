// What a traced run keeps of each step.

/** @type {Record<string, (job: import('../job.js').Job) => Promise<unknown>>} */
export const TRACE_ACTIONS = {};

/** @param {import('../session.js').Session} session */
export function watchForTrace(session) {
  return session.requests.enable();
}
