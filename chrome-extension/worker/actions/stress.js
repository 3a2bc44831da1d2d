// Slows a session down, to bring out races.

/** @type {Record<string, (job: import('../job.js').Job) => Promise<unknown>>} */
export const STRESS_ACTIONS = {};
