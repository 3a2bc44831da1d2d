// screenshot.

import { callPage } from '../page-calls.js';
import { capture } from '../picture.js';
import { ignore } from '../problems.js';
import { reach, refuseErrorPage, withTarget } from '../targets.js';

const TALLEST_PX = 16384;

/** @param {Job<'screenshot'>} job */
export function screenshot(job) {
  const { steady, mask = [] } = job.args;
  const whole = job.args.full_page && !job.command.target;
  return withTarget(job, async (place, call) => {
    const { tab } = place.frame;
    if (steady) await refuseErrorPage(job, place);
    const worlds = () => Array.from(tab.frames.values(), (frame) => frame.world).filter((world) => world !== undefined);
    try {
      if (whole) await callPage(job, place.world, 'wholePicture');
      if (steady) await Promise.all(worlds().map((world) => callPage(job, world, 'steadyPicture').catch(ignore)));
      const clip = await clipFor(job, place, call);
      for (const locator of mask) await callPage(job, (await reach(job, locator, call)).world, 'maskPicture', { locator });
      return await job.answer(tab, capture(tab, clip));
    } finally {
      if (steady || whole || mask.length) await Promise.all(worlds().map((world) => callPage(job, world, 'restorePicture').catch(ignore)));
    }
  });
}

/**
 * @param {Job<'screenshot'>} job
 * @param {Place} place
 * @param {object} call
 */
async function clipFor(job, place, call) {
  if (!job.command.target) {
    if (!job.args.full_page) return undefined;
    const { width, height } = await job.drive((driver) => driver.layout());
    if (height > TALLEST_PX) job.warn(`the page is ${Math.round(height)} px tall; the picture has the first ${TALLEST_PX}`);
    return { clip: { x: 0, y: 0, width: Math.min(width, TALLEST_PX), height: Math.min(height, TALLEST_PX) }, beyondViewport: true };
  }
  /** @type {{corners: Point[], viewport: Point}} */
  let { corners, viewport } = await callPage(job, place.world, 'framePicture', call);
  for (const world of place.outer.toReversed()) ({ corners, viewport } = await callPage(job, world, 'cornersFromFrame', { corners, viewport }));
  const [from, to] = corners;
  const { x: pageX, y: pageY } = await job.drive((driver) => driver.layout());
  // Rounding the size by itself keeps it the same wherever the element lies.
  const size = { width: Math.min(Math.ceil(to.x - from.x - 0.01), TALLEST_PX), height: Math.min(Math.ceil(to.y - from.y - 0.01), TALLEST_PX) };
  const beyond = from.x < 0 || from.y < 0 || to.x > viewport.x || to.y > viewport.y;
  return { clip: { x: Math.round(from.x + pageX), y: Math.round(from.y + pageY), ...size }, beyondViewport: beyond };
}
