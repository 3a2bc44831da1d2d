// A tab's mouse and keyboard. They keep their state, and make the input that a gesture is put together from.

import { keyEvent, keysForCharacter, modifierBit, parseChord } from './keys.js';
import { Failure } from './problems.js';

/** @typedef {ReturnType<typeof parseChord>[number]} Key */

const IS_MAC = navigator.userAgent.includes('Macintosh');

export const END_OF_TEXT = IS_MAC ? 'Meta+ArrowDown' : 'Control+End';

/** @type {Record<string, number>} */
const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

/**
 * @param {string} text Such as "Shift+Tab".
 * @returns {Key[]}
 */
export function chord(text) {
  try {
    return parseChord(text, IS_MAC);
  } catch (error) {
    throw new Failure(/** @type {Error} */ (error).message);
  }
}

export class Keyboard {
  modifiers = 0;

  /** @param {Key[]} keys */
  down(keys) {
    return keys.map((key) => keyEvent('keydown', key, (this.modifiers |= modifierBit(key.key)), IS_MAC));
  }

  /** @param {Key[]} keys */
  up(keys) {
    return keys.toReversed().map((key) => keyEvent('keyup', key, (this.modifiers &= ~modifierBit(key.key)), IS_MAC));
  }

  /** @param {Key[]} keys */
  press(keys) {
    return [...this.down(keys), ...this.up(keys)];
  }

  /** @type {(text: string) => Input[]} */
  insert(text) {
    return [{ device: 'text', text }];
  }

  /**
   * Presses the keys of a character, or inserts one that no keyboard has.
   * @param {string} character
   */
  type(character) {
    const keys = keysForCharacter(character);
    return keys.length ? keys.flatMap((key) => this.press([key])) : this.insert(character);
  }
}

export class Mouse {
  /** @param {Keyboard} keyboard */
  constructor(keyboard) {
    this.keyboard = keyboard;
    /** @type {Point} */
    this.at = { x: 0, y: 0 };
    /** @type {Set<string>} */
    this.pressed = new Set();
  }

  /** @type {(type: MouseInput['type'], details: Partial<MouseInput>) => MouseInput} */
  input(type, details) {
    const buttons = Array.from(this.pressed).reduce((bits, button) => bits | BUTTON_BITS[button], 0);
    return { device: 'mouse', type, ...this.at, buttons, modifiers: this.keyboard.modifiers, ...details };
  }

  /** @param {Point} point */
  move({ x, y }) {
    this.at = { x, y };
    return this.input('move', { button: Array.from(this.pressed).at(-1) ?? 'none' });
  }

  down(button = 'left', clickCount = 1) {
    this.pressed.add(button);
    return this.input('down', { button, clickCount });
  }

  up(button = 'left', clickCount = 1) {
    this.pressed.delete(button);
    return this.input('up', { button, clickCount });
  }

  wheel(deltaX = 0, deltaY = 0) {
    return this.input('wheel', { deltaX, deltaY });
  }

  /** @type {(point: Point) => Input} */
  tap(point) {
    return { device: 'tap', ...point, modifiers: this.keyboard.modifiers };
  }

  /** @type {(type: DragInput['type'], data: unknown) => Input} */
  drag(type, data) {
    return { device: 'drag', type, ...this.at, data, modifiers: this.keyboard.modifiers };
  }
}
