// A document's accessibility tree, in the shape that ARIA templates describe.

import { accessibleName, generatedName } from '../aria-name.js';
import { roleOf } from '../aria-role.js';
import { ariaReferences, ariaState, ariaToken, isDisabled, isFoldedForAria, isHiddenFromAria } from '../aria-state.js';
import { UNTYPED_INPUTS } from '../controls.js';
import { ariaAttribute } from '../internals.js';
import { holdsPassword } from '../live/facts.js';
import { normalise } from '../text.js';
import { flatChildren, focusedElement, matchesCss, queryEveryRoot } from '../tree.js';

/**
 * The root has no role. A text has the role `text`, its words as its name, and the element that it stands in.
 * @typedef {object} AriaNode
 * @property {string} role
 * @property {string} name
 * @property {Element} element
 * @property {AriaNode[]} children
 * @property {Record<string, unknown>} states
 * @property {string} [url]
 * @property {string} [placeholder]
 */

const SKIPPED_TAGS = new Set('head script style noscript template title desc datalist'.split(' '));
/** What they hold is not what they show. */
const CLOSED_TAGS = new Set(['audio', 'frame', 'iframe', 'input', 'textarea', 'video']);
/** Where Playwright's snapshots differ from roleOf. A node more or less would part a pasted parent from its children. */
const ROLES_IN_SNAPSHOTS = new Map(Object.entries({ address: '', aside: 'complementary', hgroup: '', html: '', s: '', summary: '' }));
const VALUELESS_INPUTS = new Set(['checkbox', 'file', 'image', 'radio']);

/** @param {Element} element */
function listedRole(element) {
  if (element.localName === 'iframe' || element.localName === 'frame') return 'iframe';
  if (ROLES_IN_SNAPSHOTS.has(element.localName) && !ariaAttribute(element, 'role')) return ROLES_IN_SNAPSHOTS.get(element.localName) ?? '';
  const role = roleOf(element);
  return role === 'generic' || role === 'presentation' ? '' : role;
}

/**
 * @param {Element} element
 * @param {string} role
 * @returns {AriaNode}
 */
function nodeOf(element, role) {
  // In a snapshot a term's words are its text.
  const nameless = role === 'iframe' || (role === 'term' && !matchesCss(element, '[aria-label], [aria-labelledby]'));
  const name = nameless ? '' : normalise(accessibleName(element, false, true));
  const invalid = ariaToken(element, 'aria-invalid');
  /** @type {AriaNode['states']} */
  const states = {
    disabled: isDisabled(element),
    active: element === focusedElement(),
    invalid: invalid === 'grammar' || invalid === 'spelling' ? invalid : invalid !== '' && invalid !== 'false',
  };
  for (const key of ['checked', 'expanded', 'level', 'pressed', 'selected']) states[key] = ariaState(element, key);
  const url = role === 'link' ? element.getAttribute('href')?.replace(/^(data:[^,]*,).+/s, '$1…') : undefined;
  const placeholder = role === 'textbox' ? element.getAttribute('placeholder') ?? undefined : undefined;
  return { role, name, element, children: [], states, url, placeholder };
}

/**
 * Texts that nothing stands between are one.
 * @param {AriaNode} parent
 * @param {string} text
 * @param {Element} element
 */
function addText(parent, text, element) {
  const last = parent.children.at(-1);
  if (last?.role === 'text') last.name += text;
  else if (text.trim()) parent.children.push({ role: 'text', name: text, element, children: [], states: {} });
}

/** @param {AriaNode} node */
function finish(node) {
  for (const child of node.children) if (child.role === 'text') child.name = normalise(child.name);
  node.children = node.children.filter(({ role, name }) => role !== 'text' || name);
  const [only, second] = node.children;
  if (!second && only?.role === 'text' && only.name === node.name) node.children = [];
  return node;
}

/**
 * @param {Element} top The document's element, or one that is not hidden.
 * @returns {AriaNode} A root, with `top` itself under it if that has a role.
 */
export function ariaTree(top) {
  /** @type {Set<Element>} */
  const visited = new Set();
  /** @type {(element: Element, parent: AriaNode) => void} */
  const visit = (element, parent) => {
    if (visited.has(element) || SKIPPED_TAGS.has(element.localName)) return;
    visited.add(element);
    const { display, visibility } = getComputedStyle(element);
    if (display === 'none' || ariaToken(element, 'aria-hidden') === 'true') return;
    // What is inside an invisible element can make itself visible again.
    const shows = visibility === 'visible';
    const role = shows ? listedRole(element) : '';
    const node = role ? nodeOf(element, role) : parent;
    if (role) parent.children.push(node);
    const gap = display === 'inline' && element.localName !== 'br' ? '' : ' ';
    addText(node, gap, element);
    if (shows) addText(node, generatedName(element, '::before', false), element);
    if (role && (element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !VALUELESS_INPUTS.has(element.type)))) addText(node, element.value, element);
    for (const child of CLOSED_TAGS.has(element.localName) ? [] : flatChildren(element)) {
      if (isFoldedForAria(child, element)) continue;
      if (child instanceof Element) visit(child, node);
      else if (shows && child instanceof Text) addText(node, child.data, element);
    }
    for (const owned of ariaReferences(element, 'aria-owns')) if (!isHiddenFromAria(owned)) visit(owned, node);
    if (shows) addText(node, generatedName(element, '::after', false), element);
    addText(node, gap, element);
    if (role) finish(node);
  };
  /** @type {AriaNode} */
  const root = { role: '', name: '', element: top, children: [], states: {} };
  visit(top, root);
  return finish(root);
}

/**
 * A field's value can be part of another element's name, so each text that leaves the page goes through this.
 * @param {string} placeholder What stands for a text that holds a password.
 * @returns {(text: string) => string}
 */
export function concealer(placeholder) {
  const fields = /** @type {HTMLInputElement[]} */ (queryEveryRoot('input')).filter((input) => holdsPassword(input) && !UNTYPED_INPUTS.has(input.type));
  const passwords = fields.map(({ value }) => normalise(value)).filter(Boolean);
  return (text) => (passwords.some((password) => text.includes(password)) ? placeholder : text);
}
