// Input as the protocol's commands.

const KEYPAD = 3;
const COPY_LINK_OR_MOVE = 19;
const MOUSE_TYPES = { move: 'mouseMoved', down: 'mousePressed', up: 'mouseReleased', wheel: 'mouseWheel' };
const DRAG_TYPES = { enter: 'dragEnter', over: 'dragOver', drop: 'drop', cancel: 'dragCancel' };

/** @type {(input: Input) => [string, object][]} */
export function commandsFor(input) {
  if (input.device === 'text') return [['Input.insertText', { text: input.text }]];
  const { modifiers } = input;
  if (input.device === 'keyboard') {
    const { key, code, keyCode, location, text, command } = input;
    const type = input.type === 'keyup' ? 'keyUp' : (text && 'keyDown') || 'rawKeyDown';
    // The protocol's location only tells left from right.
    const place = location === KEYPAD ? { isKeypad: true } : { location };
    return [['Input.dispatchKeyEvent', { type, modifiers, key, code, windowsVirtualKeyCode: keyCode, ...place, text, unmodifiedText: text, commands: command && [command] }]];
  }
  const { x, y } = input;
  if (input.device === 'drag') {
    const data = input.files ? { items: [], files: input.files, dragOperationsMask: COPY_LINK_OR_MOVE } : input.data;
    return [['Input.dispatchDragEvent', { type: DRAG_TYPES[input.type], x, y, data, modifiers }]];
  }
  if (input.device === 'tap') {
    return [['Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }], modifiers }], ['Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], modifiers }]];
  }
  const { type, button, buttons, clickCount, deltaX, deltaY } = input;
  return [['Input.dispatchMouseEvent', { type: MOUSE_TYPES[type], x, y, button, buttons, force: buttons ? 0.5 : 0, clickCount, deltaX, deltaY, modifiers }]];
}
