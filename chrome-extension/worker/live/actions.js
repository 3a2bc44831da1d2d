// The commands that inspect a page.

/** @type {Record<string, (job: import('../job.js').Job) => Promise<unknown>>} */
export const LIVE_ACTIONS = {};

/**
 * Adds to each locator with a bid the frames that lead to its element.
 * @param {import('../job.js').Job} _job
 */
export function placeBids(_job) {}
