// One document's part of the accessible claim. It is loaded on demand, into the world that the worker puts axe-core in.

import { NAME_FROM_CONTENT_ROLES } from '../aria-name.js';
import { isHiddenFromAria, isInteractive } from '../aria-state.js';
import { locateOne } from '../choose.js';
import { describeElement, formatLocator, quote } from '../describe.js';
import { OPERATIONS } from '../state.js';
import { allRoots, beginLook } from '../tree.js';
import { picks, uniqueLocator } from '../unique.js';
import { isTransparent } from '../visibility.js';
import { isParsed, navigationTiming, Obstacle, stillLoading, waitFor } from '../wait.js';
import { ariaTree } from './tree.js';

/** @typedef {{tags?: string[], skip_rules?: string[]}} Choice */

/** @returns {any} */
const axe = () => Reflect.get(globalThis, 'axe');

/** @type {unknown} The first document's result stays here, since a large page's takes long to send. */
let keptPart;

/** @type {(kind: string, given: string[], known: string[]) => void} */
function requireKnown(kind, given, known) {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  /** @type {string[]} Those that share the longest start with it. */
  let near = [];
  for (let length = unknown.length; length >= 3 && !near.length; length--) {
    near = Array.from(new Set(known)).filter((name) => name.toLowerCase().startsWith(unknown.toLowerCase().slice(0, length))).slice(0, 5);
  }
  throw new Obstacle({ fatal: true, message: `axe-core ${axe().version} has no ${kind} ${quote(unknown)}`, details: near.length ? [`it has ${near.join(', ')}`] : [] });
}

/** @param {Choice} choice */
function optionsFor({ tags = [], skip_rules: skipped = [] }) {
  /** @type {{ruleId: string, tags: string[]}[]} */
  const rules = axe().getRules();
  requireKnown('tag', tags, rules.flatMap((rule) => rule.tags));
  requireKnown('rule', skipped, rules.map(({ ruleId }) => ruleId));
  return {
    ...(tags.length ? { runOnly: { type: 'tag', values: tags } } : {}),
    rules: Object.fromEntries(skipped.map((id) => [id, { enabled: false }])),
    // Preloading would make requests that the flow takes for the page's.
    preload: false,
    ancestry: true,
    resultTypes: ['violations', 'incomplete'],
  };
}

/**
 * axe-core knows only open roots. What is set on an element in this world does not show in the page's.
 * @template T
 * @param {() => T} work
 */
async function withClosedRoots(work) {
  const closed = allRoots().filter((root) => root instanceof ShadowRoot).filter(({ host }) => !host.shadowRoot);
  for (const root of closed) Object.defineProperty(root.host, 'shadowRoot', { value: root, configurable: true });
  try {
    return await work();
  } finally {
    for (const { host } of closed) Reflect.deleteProperty(host, 'shadowRoot');
  }
}

/** @type {(node: import('./tree.js').AriaNode) => boolean} Empty landmarks and frames are no content. */
function showsContent({ role, name, element, children }) {
  const counts = role === 'text' || role === 'img' || (name !== '' && NAME_FROM_CONTENT_ROLES.has(role)) || (role !== '' && role !== 'iframe' && isInteractive(element));
  return (counts && !isTransparent(element)) || children.some(showsContent);
}

/** @param {Element} element */
function frameLocator(element) {
  const locator = uniqueLocator(element);
  if (!picks(locator, element)) throw new Obstacle({ kind: 'unseen', message: `no locator tells ${describeElement(element)} from its twins` });
  return locator;
}

/**
 * Runs the rules on one document. A frame has the `context` that the document around it gave.
 * @param {Call & {choice: Choice, locator?: Locator, context?: object, frameHidden?: boolean}} call
 */
async function axeScan(call) {
  const subject = await waitFor(call, () => {
    // Styles and images that are still to come decide contrasts and sizes.
    if (!isParsed() || document.readyState !== 'complete') throw stillLoading();
    beginLook(true);
    const element = call.locator ? locateOne(call.locator, call.lenient) : document.documentElement;
    if (!element) throw new Obstacle({ kind: 'unseen', message: 'the page is empty' });
    if (call.locator && (call.frameHidden || isHiddenFromAria(element))) throw new Obstacle({ kind: 'unseen', message: `${describeElement(element)} is hidden, so there is nothing to check` });
    return element;
  });
  const options = optionsFor(call.choice);
  const context = call.context ?? (call.locator ? subject : document);
  const hasContent = showsContent(ariaTree(subject));
  return withClosedRoots(async () => {
    const frames = axe().utils.getFrameContexts(context, options).map((/** @type {any} */ { frameSelector, frameContext }) => (
      { selector: frameSelector, context: frameContext, locator: frameLocator(axe().utils.shadowSelect(frameSelector)) }));
    const part = await axe().runPartial(context, options);
    if (!call.context) keptPart = part;
    return { part: call.context && part, frames, hasContent, status: navigationTiming()?.responseStatus ?? 0 };
  });
}

/**
 * Joins the frames' results with this document's. A node's path has a selector for each frame on its way, and then its own.
 * @param {{choice: Choice, parts: unknown[]}} call
 */
async function axeFinish({ choice, parts }) {
  const { violations, passes, incomplete, inapplicable } = await axe().finishRun([keptPart, ...parts], optionsFor(choice));
  keptPart = undefined;
  const applied = violations.length + passes.length + incomplete.length;
  const broken = incomplete.find((/** @type {any} */ rule) => rule.error);
  return {
    applied,
    ran: applied + inapplicable.length,
    broken: broken && `${broken.id}: ${broken.error.message}`,
    violations: violations.map((/** @type {any} */ { id, impact, help, helpUrl, nodes }) => ({
      id, help, helpUrl,
      nodes: nodes.map((/** @type {any} */ node) => {
        const reasons = [...node.any, ...node.all, ...node.none];
        return { path: node.ancestry, impact: node.impact ?? impact, reason: reasons.length === 1 ? reasons[0].message : undefined };
      }),
    })),
  };
}

/** @param {{selector: unknown, frames: Locator[]}} call */
function axeLocate({ selector, frames }) {
  return withClosedRoots(() => {
    const element = axe().utils.shadowSelect(selector);
    if (!element) return undefined;
    const locator = element === document.documentElement ? { selector: 'html' } : uniqueLocator(element);
    return `${formatLocator({ ...locator, frame: frames.length > 1 ? frames : frames[0] })} ${describeElement(element, false)}`;
  });
}

Object.assign(OPERATIONS, { axeScan, axeFinish, axeLocate });
