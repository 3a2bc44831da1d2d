// What several tools need to know about the page and its elements.

import { formatLocator } from '../../page/describe.js';
import { condenseElement } from '../../page/live/condense.js';
import { redaction } from '../../page/live/redact.js';
import { flatClosest, matchesCss, queryEveryRoot } from '../../page/tree.js';
import { cssPath, isLastingId, uniqueLocator } from '../../page/unique.js';
import { changesOf, PageChanges } from './changes.js';
import { probePage, runInTab } from './view.js';
import { makeNote, say } from './widgets.js';

export const CONDENSED = { depth: 20, maxNodes: 1500, maxChars: 60000, collapse: 3, redact: true };
export const CONDENSED_ELEMENT = { ...CONDENSED, depth: 8, maxNodes: 200, maxChars: 8000 };

/** @type {WeakSet<Element>} They hold passwords, whatever their type says now. */
export const revealedFields = new WeakSet();

/** @param {string} selector Matched in the document and every shadow tree, but never the toolbox. */
export function pageElements(selector) {
  return queryEveryRoot(selector).filter((element) => element.localName !== 'flowctl-ui');
}

/** @param {Element | null} element */
export function scrollingContainer(element) {
  return flatClosest(element, (each) => each !== document.documentElement && each.scrollHeight > each.clientHeight + 1
    && /auto|scroll/.test(getComputedStyle(each).overflowY)
    && (each !== document.body || getComputedStyle(document.documentElement).overflowY !== 'visible'));
}

/** @param {Element} element A click on a button's icon means the button. */
export function controlAround(element) {
  return flatClosest(element, (each) => matchesCss(each, 'a[href], button, summary, [role=button], [role=link], [role=tab], [role=menuitem]')) ?? element;
}

/**
 * @param {Element} element
 * @returns {string[]} A standard CSS selector for each tree from the document down to the element's own.
 */
export function treeSelectors(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const steps = [];
  for (let node = /** @type {Element | null} */ (element); node; node = node.parentElement) {
    const [id, { localName }] = [node.getAttribute('id'), node];
    const twins = Array.from(node.parentNode?.children ?? []).filter((sibling) => sibling.localName === localName);
    const byId = id && isLastingId(id) && root.querySelectorAll(`#${CSS.escape(id)}`).length === 1;
    steps.unshift(byId ? `#${CSS.escape(id)}` : CSS.escape(localName) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(node) + 1})` : ''));
    // A path that starts with a position is unique only by chance.
    if ((byId || twins.length < 2) && root.querySelectorAll(steps.join(' > ')).length === 1) break;
    if (!node.parentElement && root instanceof ShadowRoot) steps.unshift(':host');
  }
  return [...(root instanceof ShadowRoot ? treeSelectors(root.host) : []), steps.join(' > ')];
}

/**
 * @param {Element} element
 * @returns {Promise<{framework: string, components: string[], props: string[], handlers: [string, string][]}>}
 */
export function componentOf(element) {
  const path = [];
  for (let node = /** @type {Element | ShadowRoot} */ (element); node !== document.documentElement;) {
    const parent = /** @type {Element | ShadowRoot} */ (node instanceof ShadowRoot ? node.host : node.parentNode);
    path.unshift(node instanceof ShadowRoot ? -1 : Array.from(parent.children).indexOf(node));
    node = parent;
  }
  return probePage('component', path);
}

export function pageIdentity() {
  return { url: redaction.personal(location.href), title: redaction.personal(document.title) };
}

/** @param {Element} element What an LLM may be told of it. */
export function elementDigest(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  return {
    ...pageIdentity(),
    locator: redaction.personal(formatLocator(uniqueLocator(element))),
    selector: redaction.personal(cssPath(element)),
    box: { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) },
    style: Object.fromEntries(['display', 'position', 'z-index', 'visibility', 'opacity', 'overflow', 'color', 'background-color', 'font-size'].map((name) => [name, style.getPropertyValue(name)])),
    dom: condenseElement(element, CONDENSED_ELEMENT).content,
  };
}

/**
 * @param {ToolView} view
 * @param {string} key
 * @param {object} value
 */
export function storeInPage(view, key, value) {
  const old = localStorage.getItem(key);
  localStorage.setItem(key, JSON.stringify(value));
  changesOf(view.tool.id).onUndo(() => (old === null ? localStorage.removeItem(key) : localStorage.setItem(key, old)));
  view.show(makeNote(say('Stored, redacted. An agent can read it with the storage action.', '已脱敏并存储，智能体可通过 storage 动作读取。'), 'good'),
    view.text(`localStorage["${key}"]`, JSON.stringify(value, null, 2)));
}

/**
 * @param {Locator} [target]
 * @returns {Promise<{bitmap: ImageBitmap, warnings: string[]}>} The target, or the whole page.
 */
export async function takePicture(target) {
  const changes = new PageChanges();
  for (const recorderBar of document.querySelectorAll('flowctl-ui')) changes.style(recorderBar, { opacity: '0' });
  const { data, warnings } = await runInTab('screenshot', { full_page: !target }, target).finally(() => changes.undo());
  return { bitmap: await createImageBitmap(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))])), warnings };
}
