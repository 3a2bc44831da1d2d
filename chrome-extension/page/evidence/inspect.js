// What a document can tell about a failure. Loaded after the first one.

import { ariaReferences } from '../aria-state.js';
import { isReachable, preferred } from '../choose.js';
import { formatLocator, quote, shorten } from '../describe.js';
import { locateAll } from '../locate.js';
import { OPERATIONS, state } from '../state.js';
import { normalise, textsOf } from '../text.js';
import { flatClosest, queryEveryRoot } from '../tree.js';
import { isTransparent, isVisible, navigationTiming, whyHidden } from '../visibility.js';
import { replacementOf, typedFields } from './effects.js';
import { wordsIn } from './likeness.js';
import { findNearMisses, valueFor } from './near-misses.js';
import { openingTag, outlineAround, tagAndText, UNCUT_CHARS } from './outline.js';

const NOTES_OF_A_KIND = 2;
/** A click on these has done its work without changing the document. */
const QUIETLY_CLICKED = 'input:not([type=submit], [type=button], [type=image]), textarea, select, label, canvas, video, audio, [contenteditable], a[download]';

/**
 * @param {Call & {locators: Locator[], text?: string, suggest: boolean}} call `text` is what the page was to show.
 */
function inspectTarget({ locators, text, suggest }) {
  const lost = locators.find((locator) => !locateAll(locator).some(isReachable));
  const sought = text === undefined ? lost : { text };
  const { nearMisses, successor } = sought && suggest ? findNearMisses(sought) : { nearMisses: [], successor: undefined };
  const subject = sought ?? locators[0];
  const [match] = subject ? preferred(locateAll(subject), subject) : [];
  const [scope] = subject?.within ? locateAll(subject.within) : [];
  return {
    near_misses: nearMisses.map(({ element, locator }) => ({ element: tagAndText(element), locator: formatLocator({ ...locator, frame: sought?.frame }) })),
    successor: sought === locators[0] ? successor : undefined,
    dom: outlineAround(match ?? nearMisses[0]?.element ?? scope),
    notes: text !== undefined && match && !isVisible(match) ? [`the text is in ${openingTag(match)}, which is hidden: ${whyHidden(match)}`] : [],
  };
}

/** @param {{clickWasFelt: boolean}} call The last click opened a dialog or a tab. */
function inspectDocument({ clickWasFelt }) {
  const shown = (/** @type {string} */ selector) => queryEveryRoot(selector).filter((element) => isVisible(element) && !isTransparent(element));
  const alerts = shown('[role=alert]').map((alert) => textsOf(alert)[0]).filter(Boolean);
  return {
    title: shorten(normalise(document.title), UNCUT_CHARS),
    status: navigationTiming()?.responseStatus ?? 0,
    redirected: (navigationTiming()?.redirectCount ?? 0) > 0,
    dialogs: shown('dialog[open], [role=dialog], [role=alertdialog]').slice(-NOTES_OF_A_KIND).map((dialog) => tagAndText(dialog)),
    notes: [
      lostTextNotes(),
      clickWasFelt ? [] : idleClickNotes(),
      shown(':is(input, select, textarea):is(:user-invalid, [aria-invalid=true])').map(invalidFieldNote),
      alerts.map((alert) => `the page shows the alert ${quote(alert, UNCUT_CHARS)}`),
    ].flatMap((notes) => notes.slice(0, NOTES_OF_A_KIND)),
  };
}

/** @param {Element} field */
function fieldName(field) {
  const label = valueFor(field, 'label');
  return label ? `the field ${quote(label, UNCUT_CHARS)}` : openingTag(field);
}

/** The texts are left out: what a page makes of a secret cannot be masked. */
function lostTextNotes() {
  return Array.from(typedFields).flatMap(([field, { typed, became = replacementOf(field, typed) }]) => {
    if (became === undefined) return [];
    const current = field.isConnected ? field : document.getElementById(field.id) ?? field;
    const how = field.isConnected ? (became ? 'put other text there' : 'emptied it') : 'replaced the field';
    return [`the text typed into ${fieldName(current)} did not stay: the page ${how}`];
  });
}

function idleClickNotes() {
  if (state.idleClick?.url !== location.href) return [];
  const { element, at, press } = state.idleClick;
  if (press.verdict !== 'hit' || !press.seen.has('click')) return [];
  if (element === document.body || flatClosest(element, (ancestor) => ancestor.matches(QUIETLY_CLICKED))) return [];
  const request = performance.getEntriesByType('resource').find((entry) => entry.startTime >= at && isScriptRequest(entry));
  return [`the click on ${tagAndText(element)} changed nothing in the page${request ? `, though ${shorten(request.name, UNCUT_CHARS)} was requested` : ''}`];
}

/** @param {Element} field */
function invalidFieldNote(field) {
  const described = ['aria-errormessage', 'aria-describedby'].flatMap((name) => ariaReferences(field, name)).filter(isVisible);
  // The browser's own message may quote part of the value.
  const { validity } = /** @type {HTMLInputElement} */ (field);
  const broken = Object.keys(ValidityState.prototype).find((rule) => rule !== 'valid' && validity[/** @type {keyof ValidityState} */ (rule)]);
  const text = described.map((element) => textsOf(element)[0]).find(Boolean);
  const why = text ? quote(text, UNCUT_CHARS) : wordsIn(broken ?? '').join(' ');
  return `${fieldName(field)} is invalid${why && `: ${why}`}`;
}

/** @param {PerformanceEntry} entry */
function isScriptRequest(entry) {
  return /^(fetch|xmlhttprequest)$/.test(/** @type {PerformanceResourceTiming} */ (entry).initiatorType);
}

Object.assign(OPERATIONS, { inspectDocument, inspectTarget });
