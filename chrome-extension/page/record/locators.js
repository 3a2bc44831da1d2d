// The locator that is recorded. It tries harder than uniqueLocator before it counts matches, since nobody is there to choose.

import { accessibleName, NAME_FROM_CONTENT_ROLES } from '../aria-name.js';
import { roleOf } from '../aria-role.js';
import { actsAsControl, isReachable } from '../controls.js';
import { iconClassOf, partsOf } from '../icons.js';
import { locateAll } from '../locate.js';
import { spacedText } from '../shown-text.js';
import { normalise, textsOf } from '../text.js';
import { flatChildren, flatClosest, flatContains, flatParent } from '../tree.js';
import { cssPath, isLastingId, LONGEST_LOCATOR_TEXT, longestWords, looksGenerated, picks, plainLocators, ROW_ROLES, scopedLocator, scopeLocators } from '../unique.js';
import { isVisible } from '../visibility.js';
import { atRest, lostToHover } from './hovers.js';
import { repeatsSecret, textFieldOf } from './steps.js';

const LONGEST_HOLDER_SOURCE = 1000;
const NAMING_DATA = /^data-(.+-)?(tooltip|tooltip-content|tippy-content|tip|title|label|name|action|command|tab|value|test|qa|cy)$/;
const PLAIN_CLASS = /^([a-z]+([-_]{1,2}[a-z]+)*|[A-Z][a-zA-Z]+-[a-zA-Z]+)$/;
/** Classes that come and go, or that only style. */
const PASSING_CLASS = new RegExp([
  '(^|[-_])(active|open|opened|closed|show|shown|visible|hidden|hover|hovered|focus|focused|selected|checked|current|expanded|collapsed|disabled|loading|dirty|empty|full|fluid|wide|height|width)($|[-_])',
  '^(tw|css|sc|ng|is|has|not|only|d|[mp][trblxy]?|w|h|bg|font|items|justify)-',
  '^(ui|flex|grid|block|inline|relative|absolute|left|right|upward|transition|animating|default)$',
].join('|'));

/** @typedef {(locator: Locator, element: Element) => boolean} LocatorTest */

/**
 * @param {Element} element
 * @returns {Locator}
 */
export function recordedLocator(element) {
  if (element === document.body || element === document.documentElement) return { selector: element.localName };
  const locator = inItsRow(namingLocator(element) ?? countingLocator(element), element);
  /** @type {(part: Locator) => boolean} */
  const leaks = ({ name, label, text, title, selector, within }) => repeatsSecret([name, label, text, title, selector].join('\n')) || Boolean(within && leaks(within));
  return leaks(locator) ? { selector: cssPath(element, isLastingId) } : locator;
}

/**
 * @param {Element} element
 * @returns {Locator | undefined} One that does not go by position.
 */
function namingLocator(element) {
  const own = atRest(element, wordLocators(element));
  const worded = own.filter((locator) => !isBareRole(locator));
  const data = atRest(element, dataLocators(element));
  const holders = atRest(element, holderLocators(element));
  return (worded.length ? aloneOrScoped(element, own) : undefined)
    ?? lostToHover(element)
    ?? (worded.length ? undefined : aloneOrScoped(element, [...data, ...own]))
    ?? aloneOrScoped(element, [...(worded.length ? data : []), ...holders.filter(({ role }) => role), ...atRest(element, classLocators(element)), ...holders])
    ?? (worded.length ? undefined : iconLocator(element));
}

/**
 * @param {Element} element
 * @returns {Locator}
 */
function countingLocator(element) {
  const [kind = { selector: CSS.escape(element.localName) }] = atRest(element, [...wordLocators(element), ...classLocators(element)]);
  const scoped = aloneOrScoped(element, [kind]);
  const nth = locateAll(kind).filter(isReachable).indexOf(element);
  return scoped ?? (nth >= 0 ? { ...kind, nth } : { selector: cssPath(element, isLastingId) });
}

/**
 * @param {Element} element
 * @param {Locator[]} kinds Best first.
 * @param {LocatorTest} [fits]
 * @returns {Locator | undefined}
 */
export function aloneOrScoped(element, kinds, fits = picks) {
  return kinds.find((kind) => fits(kind, element))
    ?? scopedLocator(element, kinds.slice(0, 2), (scope) => atRest(scope, scopeLocators(scope)), fits)
    ?? scopedLocator(element, kinds.slice(0, 2), (scope) => captionLocators(scope, element), fits);
}

/** @param {Element} element */
function firstLineOf(element) {
  return longestWords(spacedText(element, {}).split('\n')[0]);
}

/** @param {Locator} locator */
export function isBareRole(locator) {
  return Object.keys(locator).join() === 'role';
}

/**
 * Every locator that an element's own features give.
 * @param {Element} element
 */
export function featureLocators(element) {
  return [...wordLocators(element), ...dataLocators(element), ...classLocators(element), ...holderLocators(element)];
}

/**
 * The plain locators, and the start of a name that is too long for them.
 * @param {Element} element
 * @returns {Locator[]}
 */
function wordLocators(element) {
  const plain = plainLocators(element);
  const name = NAME_FROM_CONTENT_ROLES.has(roleOf(element)) && !ROW_ROLES.has(roleOf(element)) ? longestWords(accessibleName(element)) : '';
  if (name.length <= LONGEST_LOCATOR_TEXT) return plain;
  const firstWords = name.slice(0, LONGEST_LOCATOR_TEXT + 1).replace(/\s\S*$/, '').slice(0, LONGEST_LOCATOR_TEXT).toWellFormed();
  const starts = [firstLineOf(element), firstWords].filter((start) => /\p{L}/u.test(start) && start.length <= LONGEST_LOCATOR_TEXT && name.includes(start));
  const named = starts.map((start) => ({ role: roleOf(element), name: start }));
  const rest = plain.filter((locator) => !isBareRole(locator));
  return named.length ? [...rest.filter(({ testid }) => testid), ...named, ...rest.filter(({ testid }) => !testid)] : plain;
}

/**
 * By the attributes in which pages keep a tooltip's text or a control's purpose.
 * @param {Element} element
 * @returns {Locator[]}
 */
export function dataLocators(element) {
  return element.getAttributeNames().flatMap((name) => {
    const value = element.getAttribute(name) ?? '';
    const names = name === 'href' ? /^\/[^?#\d]*$/.test(value) : NAMING_DATA.test(name) && /^[\w-]+$/.test(name) && /\p{L}/u.test(value);
    const plain = value.length <= LONGEST_LOCATOR_TEXT && !looksGenerated(value) && !/["\\\p{Cc}]/u.test(value);
    return names && plain ? [{ selector: `[${name}="${value}"]` }] : [];
  });
}

/**
 * By a custom element's tag, and by classes with the rarest first.
 * @param {Element} element
 * @returns {Locator[]}
 */
function classLocators(element) {
  const byClass = plainClasses(element).map((name) => ({ selector: `.${name}`, count: document.getElementsByClassName(name).length }));
  return [
    ...(element.localName.includes('-') ? [{ selector: CSS.escape(element.localName) }] : []),
    ...byClass.sort((a, b) => a.count - b.count).map(({ selector }) => ({ selector })),
  ];
}

/**
 * By the text in an element's children, which by itself would find the child.
 * @param {Element} element
 * @returns {Locator[]}
 */
function holderLocators(element) {
  // An open dropdown has its list's text after its own. Reading a large box would slow the pointer down.
  const isShort = () => (element.textContent ?? '').length <= LONGEST_HOLDER_SOURCE && textsOf(element)[0].length <= LONGEST_LOCATOR_TEXT;
  const text = element.firstElementChild && !textFieldOf(element) && (actsAsControl(element) || isShort()) ? firstLineOf(element) : '';
  if (!text || text.length > LONGEST_LOCATOR_TEXT) return [];
  return [...plainLocators(element).filter(isBareRole), ...classLocators(element), { selector: CSS.escape(element.localName) }].map((kind) => ({ ...kind, text }));
}

/**
 * By the icon in it. A toolbar has no words, so it is known by its class.
 * @param {Element} element
 */
function iconLocator(element) {
  const icon = partsOf(element).slice(1).map(iconClassOf).find(Boolean);
  const kinds = icon ? [{ ...plainLocators(element).find(isBareRole) ?? { selector: CSS.escape(element.localName) }, has: { selector: `.${icon}` } }] : [];
  return aloneOrScoped(element, kinds) ?? scopedLocator(element, kinds, classLocators, picks);
}

/** @param {Element} element */
function plainClasses(element) {
  return Array.from(element.classList).filter((name) => PLAIN_CLASS.test(name) && !PASSING_CLASS.test(name) && !looksGenerated(name));
}

/**
 * A box is known by the words that it starts with, such as a label that is tied to no field, or a card's heading.
 * @param {Element} scope
 * @param {Element} element What is sought in it.
 * @returns {Locator[]}
 */
function captionLocators(scope, element) {
  const caption = flatChildren(scope).find((child) => flatContains(/** @type {Element} */ (child), element)
    || (child instanceof Element ? isVisible(child) && textsOf(child)[0] : child instanceof Text && normalise(child.data)));
  if (!caption || flatContains(/** @type {Element} */ (caption), element)) return [];
  const text = caption instanceof Element ? firstLineOf(caption) : longestWords(caption.nodeValue ?? '');
  // "or" is in too many words.
  if (!/\p{L}{3}|\p{Lo}/u.test(text) || text.length > LONGEST_LOCATOR_TEXT) return [];
  const tag = CSS.escape(scope.localName);
  const kinds = [...atRest(scope, classLocators(scope)), { selector: caption instanceof Element ? `${tag}:has(> ${CSS.escape(caption.localName)})` : tag }];
  return kinds.map((kind) => ({ ...kind, text }));
}

/**
 * What is alone in a filtered table may be in another row when a replay gets there before the filter.
 * @param {Locator} locator
 * @param {Element} element
 * @returns {Locator}
 */
function inItsRow(locator, element) {
  const row = flatClosest(flatParent(element), (ancestor) => roleOf(ancestor) === 'row');
  if (!row || locator.within || locator.nth !== undefined) return locator;
  const key = locateAll({ selector: 'td, th[scope=row], [role=cell], [role=gridcell], [role=rowheader]' }, [row]).find((cell) => textsOf(cell)[0]);
  const text = key ? longestWords(textsOf(key)[0]) : '';
  // A calendar's rows have only numbers.
  if (!/\p{L}/u.test(text) || text.length > LONGEST_LOCATOR_TEXT || (locator.name ?? locator.text)?.includes(text)) return locator;
  const scoped = { ...locator, within: { role: 'row', text } };
  return picks(scoped, element) ? scoped : locator;
}
