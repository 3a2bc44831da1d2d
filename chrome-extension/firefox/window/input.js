// Input that goes through the window, as a person's does, and so reaches frames of any origin.

import { contextOf, idOf } from './report.js';

const { MODIFIER_ALT, MODIFIER_CONTROL, MODIFIER_META, MODIFIER_SHIFT } = Ci.nsIDOMWindowUtils;
/** In the order of their bits in worker/keys.js. */
const MODIFIERS = [MODIFIER_ALT, MODIFIER_CONTROL, MODIFIER_META, MODIFIER_SHIFT];
const BUTTONS = ['left', 'middle', 'right'];

const browserWindow = /** @type {any} */ (window);

/** @type {(bits: number) => number} */
const modifiersOf = (bits) => MODIFIERS.reduce((all, modifier, i) => (bits & (1 << i) ? all | modifier : all), 0);

/** @type {(type: string, at: Point, details: object) => Promise<unknown>} Ends once the page has had it. */
function sendMouse(type, { x, y }, details) {
  return new Promise((resolve) => browserWindow.synthesizeMouseEvent(type, x, y, details, { isAsyncEnabled: true }, resolve));
}

/** @type {(at: Point, input: MouseInput) => Promise<unknown>} */
function sendWheel({ x, y }, { deltaX, deltaY, modifiers }) {
  const { windowUtils } = browserWindow;
  return new Promise((resolve) => {
    windowUtils.sendWheelEvent(x, y, deltaX, deltaY, 0, WheelEvent.DOM_DELTA_PIXEL, modifiersOf(modifiers), 0, 0, windowUtils.WHEEL_EVENT_ASYNC_ENABLED, resolve);
  });
}

/** Such a state would outlast the flow that brought it about. */
export function requireInput() {
  const { windowUtils } = browserWindow;
  if (windowUtils.dragSession || windowUtils.isInModalState()) throw new Error('a drag or a dialog keeps input from the window');
}

/** @type {(id: string, inputs: MouseInput[]) => Promise<void>} */
export async function point(id, inputs) {
  const corner = contextOf(id).embedderElement.getBoundingClientRect();
  for (const input of inputs) {
    const at = { x: corner.x + input.x, y: corner.y + input.y };
    const button = Math.max(BUTTONS.indexOf(input.button ?? ''), 0);
    const details = { buttons: input.buttons, clickCount: input.clickCount ?? 0, modifiers: modifiersOf(input.modifiers), pressure: input.buttons ? 0.5 : 0 };
    if (input.type === 'wheel') await sendWheel(at, input);
    else if (input.type === 'move') await sendMouse(input.x < 0 && !input.buttons ? 'mousecancel' : 'mousemove', at, details);
    else await sendMouse(`mouse${input.type}`, at, { ...details, button });
    if (input.type === 'down' && input.button === 'right') await sendMouse('contextmenu', at, { ...details, button });
  }
}

/** @type {(id: string, text: string) => string | null} It goes to what has focus, as from an emoji picker. Returns that frame. */
export function insertText(id, text) {
  browserWindow.windowUtils.sendContentCommandEvent('insertText', null, text);
  return focusedFrame(id);
}

/** @param {string} id */
export function focusedFrame(id) {
  const focused = Services.focus.focusedContentBrowsingContext;
  return focused?.top === contextOf(id) ? idOf(focused) : id;
}
