// The document with its shadow trees, and what is remembered during one look at it.

import { host } from './host.js';
import { emptyLook, state } from './state.js';
import { rectsOfText } from './visibility.js';

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/**
 * Asking for a closed root is slow and attaching one fires no event, so built-in elements
 * that had none are asked again only by a thorough look.
 * @type {WeakSet<Element>}
 */
let rootlessElements = new WeakSet();

/**
 * Forgets what the last look saw. Call it whenever the page may have run since.
 * @param {boolean} [thorough]
 */
export function beginLook(thorough) {
  state.look = emptyLook();
  if (thorough) rootlessElements = new WeakSet();
}

/** @param {Element} element */
export function askAgainForRoot(element) {
  rootlessElements.delete(element);
}

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
export function shadowRootOf(element) {
  const open = element.shadowRoot;
  if (open) return open;
  if (rootlessElements.has(element) || state.look.rootless.has(element)) return null;
  if (!mayHostShadow(element)) return null;
  const root = closedRoots.get(element) ?? host.closedRootOf(element);
  if (root) closedRoots.set(element, root);
  else (isCustomTag(element) ? state.look.rootless : rootlessElements).add(element);
  return root;
}

/** @returns {(Document | ShadowRoot)[]} */
export function allRoots() {
  if (state.look.roots) return state.look.roots;
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    for (const host of possibleHostsIn(root)) {
      const shadow = shadowRootOf(host);
      if (shadow) roots.push(shadow);
    }
  }
  return (state.look.roots = roots);
}

/**
 * Matches a selector in each tree by itself.
 * @param {string} selector
 * @returns {Element[]}
 */
export function queryEveryRoot(selector) {
  const roots = allRoots();
  if (roots.length === 1) return Array.from(document.querySelectorAll(selector));
  return roots.flatMap((root) => Array.from(root.querySelectorAll(selector)));
}

/**
 * @param {(Document | ShadowRoot)[]} roots
 * @param {string} css
 * @returns {() => void} Takes it out again.
 */
export function adoptSheet(roots, css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/**
 * `element.matches`, which on a form gives way to a field of that name.
 * @param {Element} element
 * @param {string} selector
 */
export function matchesCss(element, selector) {
  return Element.prototype.matches.call(element, selector);
}

/**
 * `node.parentNode`, likewise.
 * @param {Node} node
 * @returns {ParentNode | null}
 */
function parentNodeOf(node) {
  return node instanceof HTMLFormElement ? Reflect.get(Node.prototype, 'parentNode', node) : node.parentNode;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOrHost(node) {
  const parent = parentNodeOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/**
 * The parent as rendered: a slotted node's is its slot.
 * @param {Node} node
 * @returns {Element | null}
 */
export function flatParent(node) {
  const parent = parentNodeOf(node);
  if (!(parent instanceof Element)) return parentOrHost(node);
  const root = shadowRootOf(parent);
  if (!root) return parent;
  // assignedSlot does not see into a closed root.
  return /** @type {Element} */ (node).assignedSlot
    ?? Array.from(root.querySelectorAll('slot')).find((slot) => slot.assignedNodes().includes(node))
    ?? parent;
}

/**
 * @param {Node} node
 * @returns {Node[]}
 */
export function flatChildren(node) {
  if (node instanceof HTMLSlotElement) {
    const assigned = node.assignedNodes();
    if (assigned.length) return assigned;
  }
  const parent = (node instanceof Element && shadowRootOf(node)) || node;
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * The element itself or its nearest rendered ancestor that passes the test.
 * @param {Element | null} element
 * @param {(element: Element) => boolean} test
 * @returns {Element | null}
 */
export function flatClosest(element, test) {
  while (element && !test(element)) element = flatParent(element);
  return element;
}

/**
 * @param {Element} ancestor
 * @param {Element | null} element
 */
export function flatContains(ancestor, element) {
  return flatClosest(element, (candidate) => candidate === ancestor) !== null;
}

/**
 * Sorts elements as they are rendered.
 * @param {Element[]} elements
 * @returns {Element[]}
 */
export function inRenderedOrder(elements) {
  if (elements.length < 2) return elements;
  if (allRoots().length === 1) {
    return elements.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  }
  const unplaced = new Set(elements);
  /** @type {Element[]} */
  const placed = [];
  /** @param {Node} node */
  const visit = (node) => {
    if (!(node instanceof Element) || !unplaced.size) return;
    if (unplaced.delete(node)) placed.push(node);
    flatChildren(node).forEach(visit);
  };
  visit(document.documentElement);
  return [...placed, ...unplaced];
}

/** @returns {Element | null} */
export function focusedElement() {
  let element = document.activeElement;
  for (let inner; element && (inner = shadowRootOf(element)?.activeElement); ) element = inner;
  return element;
}

/**
 * @param {Point} point
 * @returns {Element | null}
 */
export function elementAt({ x, y }) {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const inner = shadowRootOf(element)?.elementFromPoint(x, y);
    if (!inner) break;
    if (inner === element) return slotShowingTextAt(element, { x, y }) ?? element;
    if (!flatContains(element, inner)) break;
    element = inner;
  }
  return element;
}

/**
 * A hit on slotted text is reported as a hit on the host, although the event goes through the slot.
 * @param {Element} host
 * @param {Point} point
 * @returns {Element | null}
 */
function slotShowingTextAt(host, { x, y }) {
  const text = Array.from(host.childNodes).find((node) => node instanceof Text
    && rectsOfText(node).some((rect) => x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom));
  return text ? flatParent(text) : null;
}

// The elements that can have a shadow root are indexed. Attaching one fires no event, so every look asks them all;
// following the tree's changes spares it the rest of the page.

const SHADOW_HOST_TAGS = new Set('article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '));

/** After this many changes between two looks it is cheaper to start afresh. */
const FOLLOWED_CHANGES = 200;

/** @type {WeakMap<Node, {hosts: Set<Element>, changes: MutationRecord[], observer: MutationObserver}>} */
const hostIndexes = new WeakMap();

/** @param {Element} element */
export function isCustomTag({ localName }) {
  // On a form it may be a field of that name.
  return typeof localName === 'string' && localName.includes('-');
}

/** @param {Element} element */
function mayHostShadow(element) {
  return SHADOW_HOST_TAGS.has(element.localName) || isCustomTag(element);
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {Set<Element>}
 */
function possibleHostsIn(root) {
  const index = hostIndexes.get(root) ?? indexHosts(root);
  const { hosts } = index;
  const changes = [...index.changes.splice(0), ...index.observer.takeRecords()];
  const isElement = (/** @type {Node} */ node) => node instanceof Element;
  for (const node of changes.flatMap(({ addedNodes }) => Array.from(addedNodes).filter(isElement))) addHosts(hosts, node);
  if (changes.some(({ removedNodes }) => Array.from(removedNodes).some(isElement))) {
    for (const host of hosts) if (host.getRootNode() !== root) hosts.delete(host);
  }
  return hosts;
}

/** @param {Document | ShadowRoot} root */
function indexHosts(root) {
  /** @type {MutationRecord[]} */
  const changes = [];
  const observer = new MutationObserver((records) => {
    if (changes.length + records.length <= FOLLOWED_CHANGES) {
      changes.push(...records);
      return;
    }
    observer.disconnect();
    hostIndexes.delete(root);
  });
  const index = { hosts: new Set(), changes, observer };
  addHosts(index.hosts, root);
  // While it is parsed the whole document is change.
  if (document.readyState !== 'loading') {
    observer.observe(root, { subtree: true, childList: true });
    hostIndexes.set(root, index);
  }
  return index;
}

/**
 * @param {Set<Element>} hosts
 * @param {Element | Document | ShadowRoot} top
 */
function addHosts(hosts, top) {
  if (top instanceof Element && mayHostShadow(top)) hosts.add(top);
  const elements = top.querySelectorAll('*');
  for (let i = 0, count = elements.length; i < count; i++) if (mayHostShadow(elements[i])) hosts.add(elements[i]);
}
