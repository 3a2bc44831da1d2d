// The US keyboard, and the events that press its keys.

/**
 * @typedef {object} KeyDefinition
 * @property {string} key KeyboardEvent.key.
 * @property {string} code KeyboardEvent.code; '' for a character that the layout lacks.
 * @property {number} keyCode The Windows virtual key code.
 * @property {string} text What the key types, if anything.
 * @property {number} location KeyboardEvent.location.
 * @property {KeyDefinition} [shifted] The same key while Shift is held.
 */

const ALT = 1;
const CONTROL = 2;
const META = 4;
const SHIFT = 8;
const MODIFIER_BITS = new Map([['Alt', ALT], ['Control', CONTROL], ['Meta', META], ['Shift', SHIFT]]);

const LEFT = 1;
const RIGHT = 2;
const KEYPAD = 3;

/** Names from other tools and from key caps. They are suggested, not accepted, so that each key has one name. */
const OTHER_NAMES = new Map(Object.entries({
  cmd: 'Meta', command: 'Meta', ctrl: 'Control', del: 'Delete', down: 'ArrowDown', esc: 'Escape', ins: 'Insert',
  left: 'ArrowLeft', mod: 'ControlOrMeta', option: 'Alt', pgdn: 'PageDown', pgup: 'PageUp', return: 'Enter',
  right: 'ArrowRight', spacebar: 'Space', super: 'Meta', up: 'ArrowUp', win: 'Meta',
}));

/** Keys by code, by key name and by the character they type. */
const KEYS = buildLayout();
const MAC_COMMANDS = buildMacCommands();

function buildLayout() {
  /** @type {Map<string, KeyDefinition>} */
  const keys = new Map();
  /** @type {(code: string, keyCode: number, key?: string, location?: number) => KeyDefinition} */
  const define = (code, keyCode, key = code, location = 0) =>
    ({ key, code, keyCode, location, text: key === 'Enter' ? '\r' : key.length === 1 ? key : '' });
  /** @type {(code: string, keyCode: number, key?: string, shiftedKey?: string, location?: number) => void} */
  const add = (code, keyCode, key = code, shiftedKey = '', location = 0) => {
    const definition = define(code, keyCode, key, location);
    if (shiftedKey) definition.shifted = define(code, keyCode, shiftedKey, location);
    keys.set(code, definition);
    // The first key to claim a name keeps it: the main block before the keypad, left before right.
    for (const named of [definition, definition.shifted]) {
      if (named && !keys.has(named.key)) keys.set(named.key, named);
    }
  };

  for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ') add(`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase(), letter);
  [...')!@#$%^&*('].forEach((sign, digit) => add(`Digit${digit}`, 48 + digit, String(digit), sign));
  for (let n = 1; n <= 24; n++) add(`F${n}`, 111 + n);
  add('Space', 32, ' ');
  add('Semicolon', 186, ';', ':');
  add('Equal', 187, '=', '+');
  add('Comma', 188, ',', '<');
  add('Minus', 189, '-', '_');
  add('Period', 190, '.', '>');
  add('Slash', 191, '/', '?');
  add('Backquote', 192, '`', '~');
  add('BracketLeft', 219, '[', '{');
  add('Backslash', 220, '\\', '|');
  add('BracketRight', 221, ']', '}');
  add('Quote', 222, "'", '"');
  for (const [code, keyCode] of Object.entries({
    Backspace: 8, Tab: 9, Enter: 13, Pause: 19, CapsLock: 20, Escape: 27, PageUp: 33, PageDown: 34, End: 35, Home: 36,
    ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, PrintScreen: 44, Insert: 45, Delete: 46, ContextMenu: 93,
    NumLock: 144, ScrollLock: 145, AudioVolumeMute: 173, AudioVolumeDown: 174, AudioVolumeUp: 175, MediaTrackNext: 176,
    MediaTrackPrevious: 177, MediaStop: 178, MediaPlayPause: 179, AltGraph: 225,
  })) add(code, keyCode);
  for (const [name, keyCode] of Object.entries({ Shift: 16, Control: 17, Alt: 18, Meta: 91 })) {
    add(`${name}Left`, keyCode, name, '', LEFT);
    add(`${name}Right`, name === 'Meta' ? 92 : keyCode, name, '', RIGHT);
  }

  // As in Playwright, Num Lock is off: the keypad moves the caret, and types digits with Shift.
  ['Insert', 'End', 'ArrowDown', 'PageDown', 'ArrowLeft', 'Clear', 'ArrowRight', 'Home', 'ArrowUp', 'PageUp'].forEach((key, digit) => {
    const code = `Numpad${digit}`;
    keys.set(code, { ...define(code, keys.get(key)?.keyCode ?? 12, key, KEYPAD), shifted: define(code, 96 + digit, String(digit), KEYPAD) });
  });
  keys.set('NumpadDecimal', { ...define('NumpadDecimal', 46, 'Delete', KEYPAD), shifted: define('NumpadDecimal', 110, '.', KEYPAD) });
  add('NumpadMultiply', 106, '*', '', KEYPAD);
  add('NumpadAdd', 107, '+', '', KEYPAD);
  add('NumpadSubtract', 109, '-', '', KEYPAD);
  add('NumpadDivide', 111, '/', '', KEYPAD);
  add('NumpadEnter', 13, 'Enter', '', KEYPAD);
  keys.set('\n', define('Enter', 13)).set('\r', define('Enter', 13));
  return keys;
}

/** On macOS the system, not the browser, turns keys into editing commands, so injected keys must name theirs. */
function buildMacCommands() {
  /** @type {Map<string, string>} */
  const commands = new Map();
  /** @type {[number, Record<string, string>][]} */
  const moves = [
    [0, { ArrowLeft: 'moveLeft', ArrowRight: 'moveRight', ArrowUp: 'moveUp', ArrowDown: 'moveDown' }],
    [ALT, { ArrowLeft: 'moveWordLeft', ArrowRight: 'moveWordRight', ArrowUp: 'moveToBeginningOfParagraph', ArrowDown: 'moveToEndOfParagraph' }],
    [META, { ArrowLeft: 'moveToLeftEndOfLine', ArrowRight: 'moveToRightEndOfLine', ArrowUp: 'moveToBeginningOfDocument', ArrowDown: 'moveToEndOfDocument' }],
    [CONTROL, { KeyA: 'moveToBeginningOfParagraph', KeyE: 'moveToEndOfParagraph', KeyB: 'moveBackward', KeyF: 'moveForward', KeyP: 'moveUp', KeyN: 'moveDown' }],
    [CONTROL, { ArrowLeft: 'moveToLeftEndOfLine', ArrowRight: 'moveToRightEndOfLine' }],
  ];
  /** @type {[number, Record<string, string>][]} */
  const others = [
    [0, { Backspace: 'deleteBackward', Delete: 'deleteForward', Home: 'scrollToBeginningOfDocument', End: 'scrollToEndOfDocument', PageUp: 'scrollPageBackward', PageDown: 'scrollPageForward' }],
    [SHIFT, { Backspace: 'deleteBackward', Home: 'moveToBeginningOfDocumentAndModifySelection', End: 'moveToEndOfDocumentAndModifySelection' }],
    [SHIFT, { Delete: 'deleteForward', PageUp: 'pageUpAndModifySelection', PageDown: 'pageDownAndModifySelection' }],
    [ALT, { Backspace: 'deleteWordBackward', Delete: 'deleteWordForward' }],
    [ALT | SHIFT, { Backspace: 'deleteWordBackward', Delete: 'deleteWordForward' }],
    [CONTROL, { Backspace: 'deleteBackwardByDecomposingPreviousCharacter' }],
    [CONTROL, { KeyD: 'deleteForward', KeyH: 'deleteBackward', KeyK: 'deleteToEndOfParagraph', KeyT: 'transpose', KeyY: 'yank' }],
    [META, { Backspace: 'deleteToBeginningOfLine', KeyA: 'selectAll', KeyC: 'copy', KeyV: 'paste', KeyX: 'cut', KeyZ: 'undo' }],
    [META | SHIFT, { KeyZ: 'redo' }],
  ];
  for (const [bits, byCode] of [...moves, ...others]) {
    for (const [code, command] of Object.entries(byCode)) commands.set(`${bits}+${code}`, command);
  }
  for (const [bits, byCode] of moves) {
    for (const [code, command] of Object.entries(byCode)) commands.set(`${bits | SHIFT}+${code}`, `${command}AndModifySelection`);
  }
  return commands;
}

/**
 * The keys of a chord such as "Shift+Tab" or "Control++", in the order they go down.
 * @param {string} text
 * @param {boolean} isMac
 * @returns {KeyDefinition[]}
 */
export function parseChord(text, isMac) {
  // A plus separates keys unless it stands where a key's name begins.
  const names = [''];
  for (const char of text) {
    if (char === '+' && names.at(-1)) names.push('');
    else names[names.length - 1] += char;
  }
  if (!names.at(-1)) throw new Error(`${JSON.stringify(text)} lacks a key; write one like "Enter", "Control+A" or "Control++"`);
  return names.map((name) => {
    const known = KEYS.get(name === 'ControlOrMeta' ? (isMac ? 'Meta' : 'Control') : name === '\t' ? 'Tab' : name);
    if (known) return known;
    const char = name.normalize('NFC');
    if (/^\P{Cc}$/u.test(char)) return foreignKey(char);
    throw new Error(`unknown key ${JSON.stringify(name)}; ${adviceFor(name)}`);
  });
}

/** @param {string} name */
function adviceFor(name) {
  const typed = name.trim().toLowerCase();
  let nearest = OTHER_NAMES.get(typed) ?? (typed.length === 1 ? name.trim() : '');
  let least = nearest || typed.length > 30 ? 0 : Math.floor(typed.length / 3) + 1;
  for (const candidate of [...KEYS.keys(), 'ControlOrMeta']) {
    const distance = least && editDistance(typed, candidate.toLowerCase());
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  if (nearest) return `did you mean ${JSON.stringify(nearest)}?`;
  return 'use one character or a name such as "Enter", joined by "+" as in "Shift+Tab"; to enter text, use "type"';
}

/**
 * How many characters must be added, dropped, changed or swapped to turn one text into the other.
 * @param {string} a
 * @param {string} b
 */
function editDistance(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/**
 * The keys that type one character: a letter's marks each have their own. An emoji has none, and nor has a tab, whose key moves focus.
 * @param {string} character
 * @returns {KeyDefinition[]}
 */
export function keysForCharacter(character) {
  const known = character.length === 1 && KEYS.get(character);
  if (known) return [known];
  return /[\p{Cc}\p{Cs}\p{Emoji_Presentation}\ufe0f\u{10000}-\u{10ffff}]/u.test(character) ? [] : Array.from(character, (part) => KEYS.get(part) ?? foreignKey(part));
}

/**
 * A key of another layout.
 * @param {string} character
 * @returns {KeyDefinition}
 */
function foreignKey(character) {
  return { key: character, code: '', keyCode: 0, text: character, location: 0 };
}

/**
 * The bit in CDP's `modifiers` that this key sets, or 0.
 * @param {string} keyName A key such as "Shift" or a code such as "ShiftLeft".
 */
export function modifierBit(keyName) {
  return MODIFIER_BITS.get(KEYS.get(keyName)?.key ?? '') ?? 0;
}

/**
 * @param {KeyInput['type']} type
 * @param {KeyDefinition} definition
 * @param {number} heldModifierBits A modifier key's own bit may be in it or not: it is set going down and cleared going up.
 * @param {boolean} isMac
 * @returns {KeyInput}
 */
export function keyEvent(type, definition, heldModifierBits, isMac) {
  const own = modifierBit(definition.key);
  const modifiers = type === 'keydown' ? heldModifierBits | own : heldModifierBits & ~own;
  const { key, code, keyCode, location, text } = (modifiers & SHIFT && definition.shifted) || definition;
  const effect = type === 'keydown' && { text: (!(modifiers & ~SHIFT) && text) || undefined, command: isMac ? MAC_COMMANDS.get(`${modifiers}+${code}`) : undefined };
  return { device: 'keyboard', type, modifiers, key, code, keyCode, location, ...effect };
}
