// Draws a tab.

import { TIMED_OUT } from './job.js';
import { ignore, Obstacle } from './problems.js';

const EVIDENCE_MS = 4000;

/**
 * @param {Tab} tab
 * @param {{clip: Box, beyondViewport: boolean}} [area]
 * @returns {Promise<string>} A PNG in base64.
 */
export async function capture(tab, area) {
  // A tab behind another is never drawn.
  if (tab.session.tabsOpened > 1 || tab.session.borrowed) await tab.driver.bringToFront();
  return tab.driver.picture({ format: 'png', ...area }).catch((error) => {
    throw new Obstacle({ kind: 'gone', message: `the page could not be drawn: ${error.message}` });
  });
}

/**
 * @param {Job} job
 * @returns {Promise<string | undefined>}
 */
export async function failurePicture(job) {
  const tab = job.session.current;
  if (!tab || tab.ended || tab.blank || tab.frozen) return undefined;
  // Nothing is drawn while a navigation is pending.
  if (tab.main.pending) await tab.stopLoading().catch(ignore);
  const png = await job.race(capture(tab).catch(() => job.pause(100).then(() => capture(tab))).catch(ignore), EVIDENCE_MS);
  return png === TIMED_OUT ? undefined : png ?? undefined;
}
