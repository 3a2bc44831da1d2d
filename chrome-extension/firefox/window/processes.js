// The processes that have pages.

/**
 * Runs a function in each, and in those that start later. It is sent as text, so it sees only its arguments.
 * @param {(...args: string[]) => void} script
 * @param {string[]} args
 */
export function runInProcesses(script, ...args) {
  Services.ppmm.loadProcessScript(`data:text/javascript,${encodeURIComponent(`(${script})(...${JSON.stringify(args)})`)}`, true);
}
