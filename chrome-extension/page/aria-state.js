// ARIA states and relations of elements: hidden, disabled, checked, labelled by and the like.

import { roleOf, tabIndexOf } from './aria-role.js';
import { ariaAttribute } from './internals.js';
import { flatClosest, flatParent, matchesCss } from './tree.js';

export const LABELABLE_TAGS = new Set(['button', 'input', 'meter', 'output', 'progress', 'select', 'textarea']);
const CHECKABLE_ROLES = new Set(['checkbox', 'menuitemcheckbox', 'menuitemradio', 'option', 'radio', 'switch', 'treeitem']);
const SELECTABLE_ROLES = new Set(['columnheader', 'gridcell', 'option', 'row', 'rowheader', 'tab', 'treeitem']);
const LEVELLED_ROLES = new Set(['comment', 'heading', 'listitem', 'row', 'treeitem']);
const EXPANDABLE_ROLES = new Set([
  'application', 'button', 'checkbox', 'columnheader', 'combobox', 'gridcell', 'link', 'listbox', 'menuitem',
  'menuitemcheckbox', 'menuitemradio', 'row', 'rowheader', 'switch', 'tab', 'treeitem',
]);
const READONLY_ROLES = new Set([
  'checkbox', 'columnheader', 'combobox', 'grid', 'gridcell', 'listbox', 'menuitemcheckbox', 'menuitemradio',
  'radiogroup', 'rowheader', 'searchbox', 'slider', 'spinbutton', 'switch', 'textbox', 'treegrid',
]);
const COMPOSITE_ROLES = new Set([
  'columnheader', 'grid', 'gridcell', 'group', 'menu', 'menubar', 'radiogroup', 'row', 'rowheader', 'tablist', 'toolbar', 'tree', 'treegrid',
]);
const WIDGET_ROLES = new Set([
  'button', 'checkbox', 'combobox', 'link', 'listbox', 'menuitem', 'menuitemcheckbox', 'menuitemradio', 'option',
  'radio', 'scrollbar', 'searchbox', 'slider', 'spinbutton', 'switch', 'tab', 'textbox', 'treeitem',
]);

/**
 * An enumerated ARIA attribute in lower case; '' without one.
 * @param {Element} element
 * @param {string} attribute
 */
export function ariaToken(element, attribute) {
  return ariaAttribute(element, attribute)?.trim().toLowerCase() ?? '';
}

/**
 * Whether assistive technology is kept from seeing the element.
 * @param {Element} element
 */
export function isHiddenFromAria(element) {
  return !isRenderedForAria(element) || flatClosest(element, (at) => ariaToken(at, 'aria-hidden') === 'true') !== null;
}

/** @param {Element} element */
function isRenderedForAria(element) {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  return getComputedStyle(element).visibility === 'visible' && isDisplayedForAria(element);
}

/**
 * Whether the element has a box, or is of a kind that is presented through its parent's.
 * @param {Element} element
 * @returns {boolean}
 */
function isDisplayedForAria(element) {
  if (element.checkVisibility()) return true;
  const parent = flatParent(element);
  if (!parent || isFoldedForAria(element, parent)) return false;
  if (element.localName === 'area') return isDisplayedForAria(parent);
  const { display } = getComputedStyle(element);
  const boxless = display === 'contents' || (display !== 'none' && !!parent.closest('select,canvas'));
  return boxless && isDisplayedForAria(parent);
}

/**
 * Whether the parent skips this child although the child's own style would display it.
 * @param {Node} child
 * @param {Element} parent
 */
export function isFoldedForAria(child, parent) {
  if (parent instanceof HTMLDetailsElement && !parent.open) return child !== parent.querySelector(':scope > summary');
  return getComputedStyle(parent).contentVisibility === 'hidden';
}

/**
 * The value of level, checked, expanded, selected or pressed; undefined where it does not apply.
 * @param {Element} element
 * @param {string} key
 * @returns {number | boolean | 'mixed' | undefined}
 */
export function ariaState(element, key) {
  const role = roleOf(element);
  switch (key) {
    case 'level':
      return levelOf(element, role);
    case 'checked':
      return checkedState(element, role);
    case 'expanded':
      return expandedState(element, role);
    case 'selected':
      if (element instanceof HTMLOptionElement) return element.selected;
      return SELECTABLE_ROLES.has(role) ? ariaToken(element, 'aria-selected') === 'true' : undefined;
    case 'pressed':
      return role === 'button' ? tristate(element, 'aria-pressed') : undefined;
    default:
      return undefined;
  }
}

/**
 * @param {Element} element
 * @param {string} attribute
 */
function tristate(element, attribute) {
  const token = ariaToken(element, attribute);
  return token === 'mixed' ? 'mixed' : token === 'true';
}

/**
 * @param {Element} element
 * @param {string} role
 */
function levelOf(element, role) {
  if (!LEVELLED_ROLES.has(role)) return undefined;
  const level = Number(ariaAttribute(element, 'aria-level'));
  if (Number.isInteger(level) && level > 0) return level;
  if (role !== 'heading') return undefined;
  return element instanceof HTMLHeadingElement ? Number(element.localName[1]) : 2;
}

/**
 * @param {Element} element
 * @param {string} role
 */
function checkedState(element, role) {
  if (element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio')) {
    return element.indeterminate && element.type === 'checkbox' ? 'mixed' : element.checked;
  }
  if (!CHECKABLE_ROLES.has(role)) return undefined;
  const state = tristate(element, 'aria-checked');
  return state === 'mixed' && ['menuitemradio', 'radio', 'switch'].includes(role) ? false : state;
}

/**
 * @param {Element} element
 * @param {string} role
 */
function expandedState(element, role) {
  const details = element.localName === 'summary' ? element.parentElement : element;
  if (details instanceof HTMLDetailsElement) return details.open;
  if (!EXPANDABLE_ROLES.has(role)) return undefined;
  const token = ariaToken(element, 'aria-expanded');
  if (token === 'true' || token === 'false') return token === 'true';
  const popover = element instanceof HTMLButtonElement && element.popoverTargetElement;
  return popover ? popover.matches(':popover-open') : undefined;
}

/**
 * Whether the element, or something that it is part of, is disabled.
 * @param {Element} element
 */
export function isDisabled(element) {
  if (matchesCss(element, ':disabled')) return true;
  for (let /** @type {Element | null} */ at = element; at; at = flatParent(at)) {
    // Under aria-disabled only controls are disabled, and what a disabled control holds.
    if (ariaToken(at, 'aria-disabled') === 'true' && (at === element || isInteractive(at) || isInteractive(element) || COMPOSITE_ROLES.has(roleOf(element)))) return true;
    // The text in a disabled button is as dead as the button; a fieldset only disables controls.
    if (at.localName !== 'fieldset' && matchesCss(at, ':disabled')) return true;
  }
  return false;
}

/** @param {Element} element */
export function isReadOnly(element) {
  if ((element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) && element.readOnly) return true;
  if (ariaToken(element, 'aria-readonly') !== 'true') return false;
  return READONLY_ROLES.has(roleOf(element)) || isEditingHost(element);
}

/**
 * Whether it is of a kind that can be edited or read-only.
 * @param {Element} element
 */
export function isField(element) {
  return matchesCss(element, 'select, textarea, [contenteditable]') || READONLY_ROLES.has(roleOf(element)) || (element instanceof HTMLInputElement && roleOf(element) !== 'button');
}

/**
 * Whether a user can operate the element itself.
 * @param {Element} element
 */
export function isInteractive(element) {
  return WIDGET_ROLES.has(roleOf(element)) || tabIndexOf(element) >= 0 || isEditingHost(element) ||
    matchesCss(element, 'a[href],button,input:not([type=hidden i]),select,textarea,summary,audio[controls],video[controls]');
}

/** @param {Element} element */
export function isEditingHost(element) {
  return element.hasAttribute('contenteditable') && element instanceof HTMLElement && element.isContentEditable;
}

/**
 * The elements that a list of ids in an attribute refers to.
 * @param {Element} element
 * @param {string} attribute
 * @returns {Element[]}
 */
export function ariaReferences(element, attribute) {
  const ids = element.getAttribute(attribute);
  const root = ids && element.getRootNode();
  if (!ids || !(root instanceof Document || root instanceof ShadowRoot)) return [];
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/**
 * @param {Element} element
 * @returns {readonly Element[]}
 */
export function ariaLabelledBy(element) {
  const ids = element.getAttribute('aria-labelledby');
  // Setting the reflected property leaves the attribute empty.
  if (ids === '') return Reflect.get(element, 'ariaLabelledByElements') ?? [];
  return ids ? ariaReferences(element, 'aria-labelledby') : [];
}

/**
 * The element's label elements in document order. The native `labels` walks the whole page for each control.
 * @param {Element} element
 * @returns {HTMLLabelElement[]}
 */
export function labelElements(element) {
  const tag = element.localName;
  if (!LABELABLE_TAGS.has(tag) && !tag.includes('-')) return [];
  const id = element.getAttribute('id');
  const labels = id ? labelIndex(element.getRootNode()).get(id)?.slice() ?? [] : [];
  for (let label = element.closest('label'); label; label = label.parentElement?.closest('label') ?? null) {
    if (!label.hasAttribute('for')) labels.push(label);
  }
  if (labels.length === 0) return labels;
  return labels.filter((label) => label.control === element)
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/** @type {WeakMap<Node, {byTarget: Map<string, HTMLLabelElement[]>, observer: MutationObserver}>} */
const labelIndexes = new WeakMap();

/**
 * The labels of a document or shadow root by their `for`, kept until that tree changes.
 * @param {Node} root
 */
function labelIndex(root) {
  const known = labelIndexes.get(root);
  if (known && known.observer.takeRecords().length === 0) return known.byTarget;
  known?.observer.disconnect();
  const byTarget = Map.groupBy(/** @type {ParentNode} */ (root).querySelectorAll('label'), (label) => label.getAttribute('for') ?? '');
  const observer = new MutationObserver(() => {
    observer.disconnect();
    labelIndexes.delete(root);
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ['for'] });
  labelIndexes.set(root, { byTarget, observer });
  return byTarget;
}
