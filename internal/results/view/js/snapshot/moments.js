// A step's page as it found it and as it left it.

import { choices, fill, h } from '../dom.js';
import { zoomable } from '../pictures.js';
import { storeAt } from './store.js';
import { SnapshotViewer } from './viewer.js';

/** Lasts from step to step. */
let typed = '';

/** @type {(steps: ViewStep[], index: number) => number} A block has the snapshots of the step that failed in it, or else of its last. */
function ownerOf(steps, index) {
  let owner = index;
  for (let i = index + 1; steps[i]?.depth > steps[index].depth && (steps[owner].ok || steps[owner].parent); i++) if (steps[i].snapshots) owner = i;
  return owner;
}

/** @type {(steps: ViewStep[], index: number) => HTMLElement | undefined} */
export function snapshotsAt(steps, index) {
  const owner = ownerOf(steps, index);
  const step = steps[owner];
  if (!step.snapshots) return undefined;
  const tools = h('div');
  const viewer = new SnapshotViewer(tools, (locator) => (typed = locator));
  viewer.input.value = typed;
  viewer.input.addEventListener('input', () => (typed = viewer.input.value));
  fill(viewer.address, step.url);
  /** @param {Error} error */
  const explain = (error) => viewer.showInstead(h('p.empty', {}, `The snapshot could not be shown: ${error.message}`));
  storeAt(steps, owner).then((store) => {
    const picture = step.pictures.shot ?? step.pictures.trace;
    /** @type {[string, () => unknown][]} */
    const views = [];
    for (const [name, snapshot] of Object.entries({ Before: owner === index ? store.before : undefined, After: store.after })) {
      if (snapshot) views.push([name, () => viewer.show(store, snapshot).catch(explain)]);
    }
    const first = step.ok ? 0 : Math.max(views.length - 1, 0);
    if (picture) views.push(['Screenshot', () => viewer.showInstead(zoomable(picture, `The page at step ${step.id}`), store.note)]);
    if (views.length) fill(tools, choices('Moment', views.map(([name]) => name), first, (i) => views[i][1]()));
    else viewer.showInstead(h('p.empty', {}, store.note));
  }).catch(explain);
  return viewer.element;
}
