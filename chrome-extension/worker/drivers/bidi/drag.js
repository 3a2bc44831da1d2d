// Native drag and drop, which Firefox cannot be made to finish. page/mimic-drag.js makes its events.

import { documentGone, ignore } from '../../problems.js';

const SCRIPT = 'page/mimic-drag.js';
const MIMICKED = 'Firefox cannot be given a real native drag, so its events were made by a script and are not trusted';

/** @typedef {import('./target.js').Target} Target */

/** @type {(target: Target) => Tab | undefined} */
const tabOf = ({ context, id }) => context.session.tabOf(id);

/** @type {(world: World, expression: string) => Promise<any>} The protocol's form of the value, which may hold an element or a window. */
async function remote(world, expression) {
  await world.load(SCRIPT);
  return (await /** @type {Target} */ (world.source).sendInto(world, 'script.evaluate', { expression })).result;
}

/** @type {(target: Target, on: boolean) => Promise<unknown>} */
export function catchDrags(target, on) {
  const worlds = Array.from(tabOf(target)?.frames.values() ?? []).flatMap(({ world }) => world ?? []);
  return Promise.all(worlds.map((world) => world.load(SCRIPT).then(() => world.call('catchDrags', { on })).catch(ignore)));
}

/** @type {(target: Target, input: DragInput) => Promise<void>} */
export async function mimicDrag(target, { type, x, y, modifiers, data, files }) {
  const { cargo, frameId: sourceId = '' } = /** @type {{cargo?: object, frameId?: string}} */ (data ?? {});
  const tab = tabOf(target);
  if (type === 'enter') tab?.session.activity.warn(MIMICKED);
  let [frameId, point, effect] = [target.id, { x, y }, ''];
  while (!effect) {
    const world = tab?.frames.get(frameId)?.world;
    if (!world) throw documentGone();
    if (files && type === 'enter') await world.driver.setFiles(world, (await remote(world, 'flowrun("newFileHolder", {}).then(({ value }) => value)')).sharedId, files);
    const { value: [outcome, frame] } = await remote(world, `flowrun("dragOver", ${JSON.stringify({ type, point, modifiers, cargo })})
      .then(({ value = { effect: 'none' } }) => [JSON.stringify({ ...value, frame: undefined }), value.frame?.contentWindow])`);
    ({ point, effect } = JSON.parse(outcome.value));
    frameId = frame.value?.context;
  }
  await tab?.frames.get(sourceId)?.world?.call('dragFromHere', { type, point: { x, y }, modifiers, effect }).catch(ignore);
  // To the browser the button is still down, and its release must click nothing.
  if (cargo && (type === 'drop' || type === 'cancel')) {
    await target.connection.inWindow('point', target.id, [{ device: 'mouse', type: 'up', x: -1, y: -1, button: 'left', buttons: 0, modifiers }]);
  }
}
