// Whether a tree matches an ARIA template. The runner has parsed the template: see internal/yamldoc/aria.

import { compilePattern, normalise } from '../text.js';
import { Obstacle } from '../wait.js';

/** @typedef {import('./tree.js').AriaNode} AriaNode */
/** @typedef {{is?: string, matches?: string}} Wanted */

/**
 * @typedef {object} Template
 * @property {string} [role]
 * @property {Wanted} [name]
 * @property {Wanted} [url]
 * @property {Wanted} [placeholder]
 * @property {Record<string, unknown>} [states]
 * @property {Template[]} [children]
 * @property {boolean} [exact] It allows no children but these.
 */

/** @type {WeakMap<Wanted, (text: string) => boolean>} */
const tests = new WeakMap();

/** @param {Wanted} wanted */
function testOf({ is, matches }) {
  const whole = is === undefined ? undefined : normalise(is);
  /** @type {RegExp | undefined} */
  let pattern;
  try {
    if (matches) pattern = compilePattern(matches);
  } catch (error) {
    if (whole === undefined) throw new Obstacle({ fatal: true, message: `aria: ${/** @type {Error} */ (error).message}` });
  }
  return (/** @type {string} */ text) => text === whole || text === is || Boolean(pattern?.test(text));
}

/** @type {(wanted: Wanted | undefined, text: string | undefined) => boolean} */
export function textMatches(wanted, text) {
  if (!wanted || text === undefined) return !wanted;
  const test = tests.get(wanted) ?? testOf(wanted);
  tests.set(wanted, test);
  return test(text);
}

/** @param {Template} template A name that is no regex must fail the step even where the tree has nothing to try it on. */
export function requireValid({ name, children = [] }) {
  if (name?.matches) textMatches(name, '');
  children.forEach(requireValid);
}

/** @type {(template: Template, node: AriaNode) => boolean} All but the children. */
export function headMatches({ role, name, url, placeholder, states = {} }, node) {
  return role === node.role && textMatches(name, node.name) && textMatches(url, node.url) && textMatches(placeholder, node.placeholder)
    && Object.keys(states).every((key) => states[key] === node.states[key]);
}

/** @type {(template: Template, node: AriaNode) => boolean} */
export function nodeMatches(template, node) {
  return headMatches(template, node) && matchedChildren(template, node) !== undefined;
}

/** @type {(template: Template, parent: AriaNode) => AriaNode[] | undefined} */
function matchedChildren({ children: wanted = [], exact }, { children }) {
  if (exact) return wanted.length === children.length && wanted.every((each, i) => nodeMatches(each, children[i])) ? children : undefined;
  const found = [];
  for (let i = 0; i < children.length && found.length < wanted.length; i++) {
    if (nodeMatches(wanted[found.length], children[i])) found.push(children[i]);
  }
  return found.length === wanted.length ? found : undefined;
}

/**
 * The nodes whose children a template's first level may describe. One that allows nothing else may only pass over lone wrappers.
 * @type {(template: Template, root: AriaNode) => AriaNode[]}
 */
export function possibleParents({ exact }, root) {
  const parents = [root];
  for (const { children } of parents) {
    if (!exact || children.length === 1) for (const child of children) if (child.children.length) parents.push(child);
  }
  return parents;
}

/** @type {(template: Template, root: AriaNode) => AriaNode[] | undefined} The nodes that its first level matches. */
export function findTemplate(template, root) {
  for (const parent of possibleParents(template, root)) {
    const found = matchedChildren(template, parent);
    if (found) return found;
  }
  return undefined;
}
