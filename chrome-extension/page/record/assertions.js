'use strict';
// "Assert this": what a flow should expect of the element that is pointed at.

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
function pickAssertion(event) {
  const hit = innermostTarget(event);
  if (event.type === 'pointermove') outlineElement(hit && meantElement(hit));
  if (event.type !== 'pointerdown' || !hit) return;
  recordStep({ expect: expectationFor(hit) });
  leaveAsserting();
}

function leaveAsserting() {
  recordingView.mode = 'recording';
  outlineElement(null);
  tellRecorder({ control: 'resume' });
}
