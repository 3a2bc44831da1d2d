// Brings a command's target to the page's own world.

import { callPage, loadScript } from './page-calls.js';
import { Obstacle } from './problems.js';
import { takeElements } from './scripts/take-elements.js';
import { refuseErrorPage } from './targets.js';

/**
 * Waits for the target.
 * @param {Job} job
 * @param {Place} place
 * @param {Try & {locator: Locator, all?: boolean}} call
 * @returns {Promise<string>} An expression that gives the list of its elements once, or else undefined.
 */
export async function handOver(job, place, call) {
  await refuseErrorPage(job, place);
  await loadScript(job, place.world, 'page/handover.js');
  const token = `flowctl-${Math.random()}`;
  const paths = await callPage(job, place.world, 'offerElements', { ...call, token });
  if (Array.isArray(paths)) return `((elements) => elements.every(Boolean) ? elements : undefined)([${paths.join()}])`;
  return `(${takeElements})(${JSON.stringify(token)})`;
}

export function notHandedOver() {
  return new Obstacle({ kind: 'detached', message: "the element was removed from the page, or the page's scripts cannot reach it" });
}
