// "Assert this": what a flow should expect of the element that is pointed at.

import { isChecked } from '../choices.js';
import { isEditableText } from '../fields.js';
import { valueOfControl } from '../target.js';
import { textsOf } from '../text.js';
import { fitsCss } from '../tree.js';
import { outlineElement } from './bar.js';
import { recordedLocator } from './locators.js';
import { checkableFor } from './presses.js';
import { innermostTarget, isSecretField, meantElement, recording, recordStep, repeatsSecret, tellRecorder, textFieldOf } from './steps.js';

const LONGEST_ASSERTED_TEXT = 100;

/**
 * @param {Element} hit
 * @returns {Record<string, unknown>}
 */
function expectationFor(hit) {
  const meant = meantElement(hit);
  const toggle = checkableFor(meant);
  if (toggle) return { element: toggle.target, checked: isChecked(toggle.element) };
  const element = recordedLocator(meant);
  if (fitsCss(meant, 'select') || (textFieldOf(meant) && !isEditableText(meant))) return isSecretField(meant) ? { element } : { element, value: valueOfControl(meant) };
  const text = fitsCss(meant, 'input') ? '' : textsOf(meant)[0];
  if (!text || repeatsSecret(text)) return { element };
  // Without exact, "5 products" would hold for "15 products".
  if ((element.name ?? element.text) === text) return { element: { ...element, exact: true } };
  return text.length > LONGEST_ASSERTED_TEXT ? { element, text_contains: Array.from(text).slice(0, LONGEST_ASSERTED_TEXT).join('').trim() } : { element, text_is: text };
}

/**
 * Takes the pointer from the page while an element is being picked.
 * @param {MouseEvent} event
 */
export function pickAssertion(event) {
  const hit = innermostTarget(event);
  if (event.type === 'pointermove') outlineElement(hit && meantElement(hit));
  if (event.type !== 'pointerdown' || !hit) return;
  recordStep({ expect: expectationFor(hit) });
  leaveAsserting();
}

export function leaveAsserting() {
  recording.view.mode = 'recording';
  outlineElement(null);
  tellRecorder({ control: 'resume' });
}
