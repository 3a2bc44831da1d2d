// An outline of the document around an element. It never holds what a field contains.

import { topModal } from '../choose.js';
import { DESCRIBED_ATTRIBUTES, quote } from '../describe.js';
import { isEditableText } from '../fields.js';
import { state } from '../state.js';
import { breaksLine, normalise, textsOf } from '../text.js';
import { flatChildren, flatContains, flatParent, shadowRootOf } from '../tree.js';
import { isRendered } from '../visibility.js';

const OUTLINE_LINES = 40;
const OUTLINE_DEPTH = 6;
const OUTLINE_SIBLINGS = 12;
const SURROUNDING_ELEMENTS = 60;
/** Far more than is shown: the runner masks secrets first and cuts afterwards. */
export const UNCUT_CHARS = 1000;
const OUTLINED_ATTRIBUTES = ['id', 'class', 'type', 'role', 'name', 'aria-label', 'placeholder', 'alt', 'href', 'for', 'aria-hidden', 'aria-invalid'];
const OUTLINED_FLAGS = ['disabled', 'hidden', 'inert', 'open', 'readonly'];
const UNOUTLINED = 'head, script, style, template, noscript, link, meta, br';
const STRUCTURE = 'a, button, input, select, textarea, img, iframe, label, [role]';

/**
 * @param {Element} element
 * @param {string[]} [attributes]
 */
export function openingTag(element, attributes = DESCRIBED_ATTRIBUTES) {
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
export function tagAndText(element, attributes) {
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
 * @param {Element | undefined} target It is marked with an arrow.
 * @returns {string}
 */
export function outlineAround(target) {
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
