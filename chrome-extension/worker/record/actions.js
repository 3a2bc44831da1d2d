// The commands of the recorder.

/** @type {Record<string, (job: import('../job.js').Job) => Promise<unknown>>} */
export const RECORD_ACTIONS = {};
