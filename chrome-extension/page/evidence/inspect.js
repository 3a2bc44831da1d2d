// What a document can tell about a failure. Loaded after the first one.

import { ariaReferences } from '../aria-state.js';
import { preferred } from '../choose.js';
import { isEditableText, isReachable } from '../controls.js';
import { DESCRIBED_ATTRIBUTES, formatLocator, quote } from '../describe.js';
import { locateAll } from '../locate.js';
import { OPERATIONS, state } from '../state.js';
import { shorten } from '../strings.js';
import { breaksLine, normalise, textsOf } from '../text.js';
import { flatChildren, flatClosest, flatContains, flatParent, queryEveryRoot, shadowRootOf } from '../tree.js';
import { isRendered, isTransparent, isVisible, topModal, whyHidden } from '../visibility.js';
import { navigationTiming } from '../wait.js';
import { replacementOf, typedFields } from './effects.js';
import { findNearMisses, valueFor, wordsIn } from './near-misses.js';

const NOTES_OF_A_KIND = 2;
/** A click on these has done its work without changing the document. */
const QUIETLY_CLICKED = 'input:not([type=submit], [type=button], [type=image]), textarea, select, label, canvas, video, audio, [contenteditable], a[download]';
const OUTLINE_LINES = 40;
const OUTLINE_DEPTH = 6;
const OUTLINE_SIBLINGS = 12;
const SURROUNDING_ELEMENTS = 60;
/** Far more than is shown: the runner masks secrets first and cuts afterwards. */
const UNCUT_CHARS = 1000;
const OUTLINED_ATTRIBUTES = ['id', 'class', 'type', 'role', 'name', 'aria-label', 'placeholder', 'alt', 'href', 'for', 'aria-hidden', 'aria-invalid'];
const OUTLINED_FLAGS = ['disabled', 'hidden', 'inert', 'open', 'readonly'];
const UNOUTLINED = 'head, script, style, template, noscript, link, meta, br';
const STRUCTURE = 'a, button, input, select, textarea, img, iframe, label, [role]';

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
  const resources = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource'));
  const request = resources.find(({ startTime, initiatorType }) => startTime >= at && /^(fetch|xmlhttprequest)$/.test(initiatorType));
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

/**
 * @param {Element} element
 * @param {string[]} [attributes]
 */
function openingTag(element, attributes = DESCRIBED_ATTRIBUTES) {
  const values = [...attributes, state.testIdAttribute]
    .filter((name) => element.getAttribute(name))
    .map((name) => ` ${name}=${quote(element.getAttribute(name) ?? '', UNCUT_CHARS)}`);
  const flags = OUTLINED_FLAGS.filter((name) => element.hasAttribute(name)).map((name) => ` ${name}`);
  return `<${element.localName}${values.join('')}${flags.join('')}>`;
}

/**
 * @param {Element} element
 * @param {string[]} [attributes]
 */
function tagAndText(element, attributes) {
  const text = textsOf(element)[0];
  return openingTag(element, attributes) + (text ? ` ${quote(text, UNCUT_CHARS)}` : '');
}

/**
 * A run of text stays on one line, so that a secret with markup inside it can still be masked.
 * @param {Element} element
 */
function isOneLine(element) {
  if (element.matches('svg, select, textarea') || isEditableText(element) || !isRendered(element)) return true;
  return !shadowRootOf(element) && !element.querySelector(STRUCTURE)
    && flatChildren(element).every((child) => !(child instanceof Element) || (!shadowRootOf(child) && !breaksLine(getComputedStyle(child).display)));
}

/**
 * An outline of the document around an element. It never holds what a field contains.
 * @param {Element | undefined} target It is marked with an arrow.
 * @returns {string}
 */
function outlineAround(target) {
  let root = target ?? topModal() ?? document.querySelector('main') ?? document.body ?? document.documentElement;
  for (let levels = 0, parent; target && levels < OUTLINE_DEPTH / 2 && root !== document.body && (parent = flatParent(root)); levels++) {
    if (levels && parent.querySelectorAll('*').length > SURROUNDING_ELEMENTS) break;
    root = parent;
  }
  /** @type {string[]} */
  const lines = [];
  /**
   * @param {Node} node
   * @param {number} depth
   */
  const visit = (node, depth) => {
    const onPath = node instanceof Element && target !== undefined && flatContains(node, target);
    if (lines.length >= OUTLINE_LINES && !onPath) return;
    const margin = (node === target ? '→ ' : '  ') + '  '.repeat(depth);
    if (!(node instanceof Element)) {
      lines.push(margin + quote(normalise(node.nodeValue ?? ''), UNCUT_CHARS));
    } else if ((!onPath || node === target) && (depth >= OUTLINE_DEPTH || isOneLine(node))) {
      lines.push(margin + tagAndText(node, OUTLINED_ATTRIBUTES));
    } else {
      lines.push(margin + openingTag(node, OUTLINED_ATTRIBUTES));
      const children = flatChildren(node).filter((child) => (child instanceof Element ? !child.matches(UNOUTLINED) : child instanceof Text && child.data.trim()));
      const centre = onPath ? children.findIndex((child) => child instanceof Element && flatContains(child, target)) : 0;
      const from = Math.max(0, Math.min(centre - OUTLINE_SIBLINGS / 2, children.length - OUTLINE_SIBLINGS));
      for (const child of children.slice(from, from + OUTLINE_SIBLINGS)) visit(child, depth + 1);
      if (children.length > OUTLINE_SIBLINGS) lines.push(`${'  '.repeat(depth + 2)}(${children.length - OUTLINE_SIBLINGS} more)`);
    }
  };
  if (root) visit(root, 0);
  return lines.join('\n');
}

Object.assign(OPERATIONS, { inspectDocument, inspectTarget });
