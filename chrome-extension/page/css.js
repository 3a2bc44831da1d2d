// CSS and XPath queries. The descendant and child combinators cross shadow boundaries.

import { quote } from './describe.js';
import { allRoots, matchesCss, parentOrHost, queryEveryRoot } from './tree.js';
import { Obstacle } from './wait.js';

/** @typedef {{combinator: string, compound: string}} SelectorPart The combinator joins it to the part before. */

/**
 * @param {string} selector
 * @returns {Element[]}
 */
export function queryCss(selector) {
  let light;
  try {
    light = Array.from(document.querySelectorAll(selector));
  } catch {
    throw new Obstacle({
      message: `${quote(selector)} is not a valid CSS selector`,
      details: /:has-text|:text|:contains|:visible|^text=|>>/.test(selector) ? ['use the text, has and within keys instead'] : [],
      fatal: true,
    });
  }
  if (allRoots().length === 1) return light;
  const found = new Set(light);
  for (const parts of splitSelector(selector)) {
    const last = parts.length - 1;
    for (const element of queryEveryRoot(parts[last].compound)) {
      if (hasSelectorContext(element, parts, last)) found.add(element);
    }
  }
  return Array.from(found);
}

/**
 * Whether a selector such as `:scope.price` is about the scope itself, which no query from it returns.
 * @param {Element} scope
 * @param {string} selector A valid selector list.
 */
export function matchesAsScope(scope, selector) {
  const subjects = splitSelector(selector).map((parts) => parts[parts.length - 1].compound);
  return subjects.some((compound) => compound.includes(':scope') && scope.matches(compound)) && scope.matches(selector);
}

/**
 * @param {string} selector A valid selector list.
 * @returns {SelectorPart[][]}
 */
function splitSelector(selector) {
  const tokens = selector.match(/\\[\da-f]{1,6}\s?|\\[^]|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|[^]/gi) ?? [];
  /** @type {SelectorPart[][]} */
  const list = [[]];
  let combinator = ' ';
  let depth = 0;
  for (const token of tokens) {
    const parts = list[list.length - 1];
    if (depth === 0 && token === ',') {
      list.push([]);
      combinator = ' ';
    } else if (depth === 0 && /^[\s>+~]$/.test(token)) {
      combinator = token.trim() || combinator || ' ';
    } else {
      if (combinator) parts.push({ combinator, compound: '' });
      combinator = '';
      parts[parts.length - 1].compound += token;
      if (token === '(' || token === '[') depth++;
      if (token === ')' || token === ']') depth--;
    }
  }
  return list;
}

/**
 * Whether the parts before `index` match around an element that matches the part at `index`.
 * @param {Element} element
 * @param {SelectorPart[]} parts
 * @param {number} index
 * @returns {boolean}
 */
function hasSelectorContext(element, parts, index) {
  if (index === 0) return true;
  const { combinator } = parts[index];
  /** @param {Element} from */
  const step = (from) => (combinator === '+' || combinator === '~' ? from.previousElementSibling : parentOrHost(from));
  for (let other = step(element); other; other = step(other)) {
    if (matchesCss(other, parts[index - 1].compound) && hasSelectorContext(other, parts, index - 1)) return true;
    if (combinator === '+' || combinator === '>') break;
  }
  return false;
}

/**
 * @param {string} xpath
 * @param {Node} context
 * @returns {Element[]}
 */
export function queryXPath(xpath, context) {
  let result;
  try {
    result = document.evaluate(xpath, context, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  } catch {
    throw new Obstacle({ message: `${quote(xpath)} is not an XPath that selects elements`, fatal: true });
  }
  const nodes = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i));
  return nodes.map((node) => (node instanceof Text ? node.parentElement : node)).filter((node) => node instanceof Element);
}
