// Hears a person's input before the page's own handlers, and hands it to the bar, to "assert this" or to the recording.

import { isChecked } from '../choices.js';
import { isEditableText, valueOfControl } from '../controls.js';
import { PRESS_EVENTS } from '../guard.js';
import { OPERATIONS } from '../state.js';
import { textsOf } from '../text.js';
import { beginLook, matchesCss } from '../tree.js';
import { barPartAt, drawBar, outlineElement, removeBar, useBarButton } from './bar.js';
import { prepareEdit, recordInput, recordKey, watchChooser } from './entries.js';
import { endHovers, noteArrival } from './hovers.js';
import { endIdleWatch } from './idle-clicks.js';
import { recordedLocator } from './locators.js';
import { cancelPress, checkableFor, countClicks, followDrag, noteScroll, recordPress, recordRelease } from './presses.js';
import { flushReactions, innermostTarget, isSecretField, meantElement, noteSecretFields, recording, recordStep, repeatsSecret, tellRecorder, textFieldOf } from './steps.js';

/** The worker repeats the view every second. When that stops, the debugger has let go of the page. */
const ABANDONED_MS = 5000;
const LONGEST_ASSERTED_TEXT = 100;

/** @type {Record<string, (event: any) => void>} */
const INPUT_RECORDERS = {
  pointerdown: recordPress,
  mousedown: countClicks,
  pointermove: followDrag,
  dragstart: followDrag,
  pointerup: recordRelease,
  drop: recordRelease,
  dragend: recordRelease,
  pointercancel: cancelPress,
  keydown: recordKey,
  beforeinput: prepareEdit,
  input: recordInput,
  scroll: noteScroll,
  focusout: () => (recording.typing = undefined),
};

/** The rest of a press that the page did not get must not reach it either. */
let pressIsTaken = false;
let abandonTimer = 0;

/**
 * "Assert this": what a flow should expect of the element that is pointed at.
 * @param {Element} hit
 * @returns {Record<string, unknown>}
 */
function expectationFor(hit) {
  const meant = meantElement(hit);
  const toggle = checkableFor(meant);
  if (toggle) return { element: toggle.target, checked: isChecked(toggle.element) };
  const element = recordedLocator(meant);
  if (matchesCss(meant, 'select') || (textFieldOf(meant) && !isEditableText(meant))) return isSecretField(meant) ? { element } : { element, value: valueOfControl(meant) };
  const text = matchesCss(meant, 'input') ? '' : textsOf(meant)[0];
  if (!text || repeatsSecret(text)) return { element };
  // Without exact, "5 products" would hold for "15 products".
  if ((element.name ?? element.text) === text) return { element: { ...element, exact: true } };
  return text.length > LONGEST_ASSERTED_TEXT ? { element, text_contains: Array.from(text).slice(0, LONGEST_ASSERTED_TEXT).join('').trim() } : { element, text_is: text };
}

/**
 * Takes the pointer from the page while an element is being picked.
 * @param {MouseEvent} event
 */
function pickAssertion(event) {
  const hit = innermostTarget(event);
  if (event.type === 'pointermove') outlineElement(hit && meantElement(hit));
  if (event.type !== 'pointerdown' || !hit) return;
  recordStep({ expect: expectationFor(hit) });
  leaveAsserting();
}

function leaveAsserting() {
  recording.view.mode = 'recording';
  outlineElement(null);
  tellRecorder({ control: 'resume' });
}

/**
 * @param {MouseEvent} event
 * @returns {boolean} Whether the bar or "assert this" took it.
 */
function takePointer(event) {
  const part = barPartAt(event);
  if (event.type === 'pointerdown') pressIsTaken = part !== undefined || recording.view.mode === 'asserting';
  if (part instanceof HTMLButtonElement && pressIsTaken && event.type === 'pointerup') useBarButton(part);
  if (!part && recording.view.mode === 'asserting') pickAssertion(event);
  // A click that counts none comes from the keyboard.
  if (!pressIsTaken || !PRESS_EVENTS.includes(event.type) || (event.type === 'click' && !event.detail)) return false;
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

/** @param {Event} event */
function hearInput(event) {
  if (!event.isTrusted || (event.target instanceof Element && matchesCss(event.target, 'flowctl-ui[toolbox]')) || document.querySelector('flowctl-ui[picking]')) return;
  if (event.type === 'pointerdown' || event.type === 'keydown') {
    flushReactions();
    beginLook(event.type === 'pointerdown');
    noteSecretFields();
    endIdleWatch(event);
    endHovers();
  }
  beginLook();
  if (event instanceof PointerEvent && event.type === 'pointerover' && recording.view.mode !== 'stopped') {
    endIdleWatch(event);
    noteArrival(event);
  }
  if (event instanceof MouseEvent && takePointer(event)) return;
  if (event.target instanceof Element && matchesCss(event.target, 'flowctl-ui')) return;
  if (recording.view.mode === 'asserting' && event instanceof KeyboardEvent && event.key === 'Escape') {
    event.preventDefault();
    event.stopImmediatePropagation();
    leaveAsserting();
  } else if (recording.view.mode === 'recording') {
    INPUT_RECORDERS[event.type]?.(event);
  }
}

/**
 * To the worker, a page's history.back() looks like the browser's button.
 * @param {any} event A NavigateEvent.
 */
function hearNavigation({ navigationType, userInitiated }) {
  if (navigationType === 'traverse' && !userInitiated && window === top) tellRecorder({ traverses: true });
}

function abandonRecording() {
  recording.view = { mode: 'stopped', steps: 0 };
  removeBar();
}

/** @param {{view?: RecordingView}} call Without a view the recording is over. */
function showRecording({ view }) {
  clearTimeout(abandonTimer);
  if (!view) {
    abandonRecording();
    return;
  }
  abandonTimer = setTimeout(abandonRecording, ABANDONED_MS);
  if (view.mode !== recording.view.mode) recording.typing = recording.latestChoice = recording.latestPress = undefined;
  recording.view = view;
  // Each time, since document.open removes listeners.
  for (const type of ['pointerover', ...PRESS_EVENTS, ...Object.keys(INPUT_RECORDERS)]) addEventListener(type, hearInput, true);
  /** @type {any} */ (globalThis).navigation?.addEventListener('navigate', hearNavigation);
  if (view.mode !== 'asserting') outlineElement(null);
  if (window === top) drawBar();
  else if (view.mode !== 'asserting') removeBar();
}

Object.assign(OPERATIONS, { showRecording, watchChooser });
