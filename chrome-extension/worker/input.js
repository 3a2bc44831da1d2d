// A tab's real mouse and keyboard. Events keep their order, so several can be sent without waiting between them.

import { keyEvent, keysForCharacter, modifierBit, parseChord } from './keys.js';
import { Failure } from './problems.js';

/** @typedef {import('./tab.js').Tab} Tab */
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
  /** @param {Tab} tab */
  constructor(tab) {
    this.tab = tab;
    this.modifiers = 0;
  }

  /** @param {Key[]} keys */
  down(keys) {
    return Promise.all(keys.map((key) => {
      this.modifiers |= modifierBit(key.key);
      return this.tab.top.send('Input.dispatchKeyEvent', keyEvent('down', key, this.modifiers, IS_MAC));
    }));
  }

  /** @param {Key[]} keys */
  up(keys) {
    return Promise.all(keys.toReversed().map((key) => {
      this.modifiers &= ~modifierBit(key.key);
      return this.tab.top.send('Input.dispatchKeyEvent', keyEvent('up', key, this.modifiers, IS_MAC));
    }));
  }

  /** @param {Key[]} keys */
  press(keys) {
    return Promise.all([this.down(keys), this.up(keys)]);
  }

  /** @param {string} text */
  insert(text) {
    return this.tab.top.send('Input.insertText', { text });
  }

  /**
   * Presses the keys of a character, or inserts one that no keyboard has.
   * @param {string} character
   */
  type(character) {
    const keys = keysForCharacter(character);
    return keys.length ? Promise.all(keys.map((key) => this.press([key]))) : this.insert(character);
  }
}

export class Mouse {
  /** @param {Tab} tab */
  constructor(tab) {
    this.tab = tab;
    /** @type {Point} */
    this.at = { x: 0, y: 0 };
    /** @type {Set<string>} */
    this.held = new Set();
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} params
   */
  dispatch(type, params) {
    const buttons = Array.from(this.held).reduce((bits, button) => bits | BUTTON_BITS[button], 0);
    return this.tab.top.send('Input.dispatchMouseEvent', {
      type, ...this.at, buttons, force: buttons ? 0.5 : 0, modifiers: this.tab.keyboard.modifiers, ...params,
    });
  }

  /** @param {Point} point */
  move({ x, y }) {
    this.at = { x, y };
    return this.dispatch('mouseMoved', { button: Array.from(this.held).at(-1) ?? 'none' });
  }

  down(button = 'left', clickCount = 1) {
    this.held.add(button);
    return this.dispatch('mousePressed', { button, clickCount });
  }

  up(button = 'left', clickCount = 1) {
    this.held.delete(button);
    return this.dispatch('mouseReleased', { button, clickCount });
  }

  /**
   * @param {number} deltaX
   * @param {number} deltaY
   */
  wheel(deltaX, deltaY) {
    return this.dispatch('mouseWheel', { deltaX, deltaY });
  }

  /** @param {Point} point */
  tap(point) {
    const { modifiers } = this.tab.keyboard;
    return Promise.all([
      this.tab.top.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [point], modifiers }),
      this.tab.top.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], modifiers }),
    ]);
  }
}
