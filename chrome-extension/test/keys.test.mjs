import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keyEvent, keysForCharacter, modifierBit, parseChord } from '../worker/keys.js';

const names = (chord, isMac = false) => parseChord(chord, isMac).map(({ key }) => key);
const down = (name, modifiers = [], isMac = false) => (
  keyEvent('keydown', parseChord(name, isMac)[0], modifiers.reduce((bits, each) => bits | modifierBit(each), 0), isMac));

test('a chord is its keys in order', () => {
  assert.deepEqual(names('Control+Shift+Tab'), ['Control', 'Shift', 'Tab']);
  assert.deepEqual(names('Control++'), ['Control', '+']);
  assert.deepEqual([names('ControlOrMeta'), names('ControlOrMeta', true)], [['Control'], ['Meta']]);
});

test('an unknown key is refused, with the one that was meant', () => {
  assert.throws(() => names('Entr'), /Enter/);
});

test('a key types its text unless a command modifier is down', () => {
  assert.deepEqual([down('a'), down('a', ['Shift']), down('a', ['Control'])].map(({ text }) => text), ['a', 'A', undefined]);
  assert.equal(keyEvent('keyup', parseChord('a', false)[0], 0, false).text, undefined);
});

test('a modifier counts from its own press until its own release', () => {
  const [shift] = parseChord('Shift', false);
  assert.equal(keyEvent('keydown', shift, 0, false).modifiers, modifierBit('Shift'));
  assert.equal(keyEvent('keyup', shift, modifierBit('Shift'), false).modifiers, 0);
});

test('only a Mac needs its editing commands named', () => {
  assert.deepEqual([down('a', ['Meta'], true).command, down('a', ['Meta']).command], ['selectAll', undefined]);
});

test('a character that no keyboard has gets no keys', () => {
  assert.deepEqual(keysForCharacter('é').map(({ text }) => text), ['é']);
  assert.deepEqual(keysForCharacter('👍🏽'), []);
});
