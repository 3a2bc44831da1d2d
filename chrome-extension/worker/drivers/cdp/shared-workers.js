// A shared worker's requests can be intercepted only if that was asked for before its script arrived.

import { ignore } from '../../problems.js';

const ADOPTION_MS = 5000;

/** @type {Map<string, PromiseWithResolvers<unknown>>} Those that are about to start, by id. */
const startingWorkers = new Map();

/** @type {Map<string, import('./target.js').Target>} One that starts again has the same id, and is announced only after its script. */
export const endedWorkers = new Map();

/** @param {string} id */
function startingWorker(id) {
  const starting = startingWorkers.get(id) ?? Promise.withResolvers();
  if (!startingWorkers.has(id)) setTimeout(() => starting.resolve(startingWorkers.delete(id)), ADOPTION_MS);
  startingWorkers.set(id, starting);
  return starting;
}

/** @param {string} workerId */
export function noteListening(workerId) {
  startingWorker(workerId).resolve(true);
}

/** @type {(channel: Channel, id: string) => Promise<void>} Resolves when the script with this request id may arrive. */
export async function awaitSharedWorker({ target }, id) {
  const ended = endedWorkers.get(id);
  if (ended) await ended.restartWorker();
  else if (await target.transport.isSharedWorker(id).catch(ignore)) await startingWorker(id).promise;
}
