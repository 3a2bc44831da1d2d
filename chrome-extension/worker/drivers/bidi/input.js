// Sends a gesture to a tab.

import { modifierBit } from '../../keys.js';
import { ignore } from '../../problems.js';
import { mimicDrag } from './drag.js';

/** @typedef {import('./target.js').Target} Target */

/** WebDriver's code points for the keys that type nothing, from U+E000 on. */
const NAMED_KEYS = new Map(Object.entries({
  Backspace: 0x03, Tab: 0x04, Clear: 0x05, Enter: 0x06, NumpadEnter: 0x07, ShiftLeft: 0x08, ControlLeft: 0x09, AltLeft: 0x0a, Pause: 0x0b, Escape: 0x0c,
  PageUp: 0x0e, PageDown: 0x0f, End: 0x10, Home: 0x11, ArrowLeft: 0x12, ArrowUp: 0x13, ArrowRight: 0x14, ArrowDown: 0x15, Insert: 0x16, Delete: 0x17,
  NumpadMultiply: 0x24, NumpadAdd: 0x25, NumpadSubtract: 0x27, NumpadDivide: 0x29, MetaLeft: 0x3d, ShiftRight: 0x50, ControlRight: 0x51, AltRight: 0x52, MetaRight: 0x53,
  Numpad9: 0x54, Numpad3: 0x55, Numpad1: 0x56, Numpad7: 0x57, Numpad4: 0x58, Numpad8: 0x59, Numpad6: 0x5a, Numpad2: 0x5b, Numpad0: 0x5c, NumpadDecimal: 0x5d,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`F${i + 1}`, 0x31 + i])),
}));
const KEYPAD_DIGITS = 0x1a;
const KEYPAD_DOT = 0x28;

/** @type {(input: KeyInput) => string} */
function keyValue({ key, code, modifiers }) {
  const typed = code.startsWith('Numpad') && (key === '.' ? KEYPAD_DOT : /^\d$/.test(key) && KEYPAD_DIGITS + Number(key));
  const named = typed || (NAMED_KEYS.get(code) ?? NAMED_KEYS.get(key));
  if (named) return String.fromCharCode(0xe000 + named);
  if (/^[A-Z]\w+$/.test(key)) throw new Error(`no key ${key}`);
  // A keyboard sends a shortcut's letter in lower case, and editors rely on that where the browser has no such shortcut.
  return code.startsWith('Key') && modifiers && !(modifiers & modifierBit('Shift')) ? key.toLowerCase() : key;
}

/** @type {WeakMap<Target, Map<string, string>>} Each frame has a keyboard of its own, so a key must come up in the one where it went down. */
const keysDown = new WeakMap();

/** @type {(target: Target, inputs: KeyInput[]) => Promise<unknown>} */
async function sendKeys(target, inputs) {
  const held = keysDown.get(target) ?? new Map();
  keysDown.set(target, held);
  const actions = inputs.map((input) => ({ type: input.type === 'keydown' ? 'keyDown' : 'keyUp', value: keyValue(input) }));
  const context = held.get(inputs[0].code) ?? (target.frames.size > 1 ? await target.connection.inWindow('focusedFrame', target.id) : target.id);
  for (const { type, code } of inputs) {
    if (type === 'keydown') held.set(code, context);
    else held.delete(code);
  }
  return target.connection.send('input.performActions', { context, actions: [{ type: 'key', id: 'keyboard', actions }] });
}

/** @type {(target: Target, inputs: MouseInput[]) => Promise<unknown>} A phone may show the page zoomed out, or only a part of it. */
async function sendMouse({ connection, id, client, context }, inputs) {
  const [{ x, y }] = inputs;
  const shown = client.setup.mobile && await context.session.tabOf(id)?.main.world?.call('panTo', { point: { x, y } });
  const { left = 0, top = 0, scale = 1 } = shown || {};
  return connection.inWindow('point', id, inputs.map((input) => ({ ...input, x: (input.x - left) * scale, y: (input.y - top) * scale })));
}

/** @type {(target: Target, text: string) => Promise<void>} It is not acknowledged, and a later call may overtake it. Taken for lost, it would be sent twice. */
async function sendText({ connection, context, id }, text) {
  const frameId = await connection.inWindow('insertText', id, text);
  await context.session.tabOf(id)?.frames.get(frameId ?? '')?.world?.call('awaitVerdict').catch(ignore);
}

/** @type {(target: Target, point: Point) => Promise<unknown>} */
function sendTap({ connection, id: context }, { x, y }) {
  const actions = [{ type: 'pointerMove', x, y }, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }];
  return connection.send('input.performActions', { context, actions: [{ type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions }] });
}

/** @type {(target: Target, gesture: Input[]) => Promise<void>} */
export async function perform(target, gesture) {
  await target.bringToFront();
  for (let next = 0; next < gesture.length;) {
    const input = gesture[next];
    const end = gesture.findIndex(({ device }, i) => i > next && (device !== input.device || (device !== 'keyboard' && device !== 'mouse')));
    const run = /** @type {any[]} */ (gesture.slice(next, (next = end < 0 ? gesture.length : end)));
    const sending = input.device === 'mouse' ? sendMouse(target, run)
      : input.device === 'keyboard' ? sendKeys(target, run)
        : input.device === 'text' ? sendText(target, input.text)
          : input.device === 'tap' ? sendTap(target, input) : mimicDrag(target, input);
    // Input that takes its document away is not acknowledged.
    await sending.catch((error) => /^no such frame/.test(error.message) || Promise.reject(error));
  }
}
