// Writes the document down for a trace, as numbered parts. A subtree that has not changed keeps its number, and is not written again.

import { internalsOf } from '../internals.js';
import { OPERATIONS, state } from '../state.js';
import { allRoots, flatParent, focusedElement, parentOrHost, shadowRootOf } from '../tree.js';
import { frameIds, hideChangedValues, isLively, pictureOf, stateOf } from './element-state.js';
import { sheetsOf } from './sheets.js';

const MAX_ELEMENTS = 100000;
const MAX_DEPTH = 400;
const DARK = matchMedia('(prefers-color-scheme: dark)');

/** @type {Record<string, string>} */
const NAMESPACES = { 'http://www.w3.org/2000/svg': 'svg ', 'http://www.w3.org/1998/Math/MathML': 'math ' };
/** Nothing that they hold is shown, or it is taken from elsewhere. */
const EMPTIED = new Set(['script', 'style', 'textarea', 'iframe', 'canvas', 'video', 'audio']);
const LEFT_OUT = /^(on|srcdoc$|srcset$|nonce$|integrity$)/;
/** The inputs whose `value` attribute is not what was typed. */
const LABELLED_BY_VALUE = /^(button|submit|reset|checkbox|radio)$/;

/** @type {(element: Element, name: string) => any} On a form, a field of that name would hide the property. */
const own = (element, name) => Reflect.get(element instanceof HTMLFormElement ? HTMLElement.prototype : element, name, element);

/** @param {Element} element */
function attributesOf(element) {
  const { localName } = element;
  const isScript = localName === 'script';
  // A page keeps its tokens in these.
  const hidden = (localName === 'meta' && 'content') || (element instanceof HTMLInputElement && !LABELLED_BY_VALUE.test(element.type) && 'value');
  const list = [];
  for (const { name, value } of isScript ? [] : own(element, 'attributes')) if (name !== hidden && !LEFT_OUT.test(name)) list.push(name, value);
  for (const [name, value] of Object.entries(internalsOf(element) ?? {})) if (!element.hasAttribute(name)) list.push(name, value);
  return list;
}

class Writer {
  /** @param {number} epoch */
  constructor(epoch) {
    this.epoch = epoch;
    this.count = 0;
    /** @type {Part[]} Those that the worker does not have yet. */
    this.parts = [];
    /** @type {WeakMap<Element, {number: number, facts: string}>} */
    this.written = new WeakMap();
    /** @type {WeakSet<Node>} What happened to them out of the document was not seen. */
    this.added = new WeakSet();
    /** @type {Set<Element>} Those that may change with no mutation. */
    this.lively = new Set();
    /** @type {Map<Element, string>} Which are hovered, focused or the target. */
    this.roles = new Map();
    /** @type {WeakSet<Node>} */
    this.observed = new WeakSet();
    /** @type {WeakMap<object, {text: string, number: number}>} */
    this.texts = new WeakMap();
    /** @type {Map<Element, ReturnType<Writer['factsOf']>>} Those of the capture under way. */
    this.facts = new Map();
    this.observer = new MutationObserver((records) => this.hear(records));
    this.elementsLeft = 0;
    this.cut = false;
  }

  /** @param {Part} part */
  add(part) {
    this.parts.push(part);
    return this.count++;
  }

  /** @type {(owner: object, text: string) => number} A long text is a part of its own, which lasts while it stays the same. */
  addText(owner, text) {
    if (this.texts.get(owner)?.text !== text) this.texts.set(owner, { text, number: this.add(['#text', [], [text]]) });
    return this.texts.get(owner)?.number ?? 0;
  }

  /** @param {MutationRecord[]} records */
  hear(records) {
    for (const { target, addedNodes } of records) {
      this.forget(target);
      for (const node of addedNodes) this.added.add(node);
    }
  }

  /** @param {Node} node It and all around it must be written again. */
  forget(node) {
    let element = node instanceof Element ? node : node instanceof ShadowRoot ? node.host : parentOrHost(node);
    while (element && this.written.delete(element)) element = parentOrHost(element);
  }

  /** @param {Document | ShadowRoot} root */
  observe(root) {
    if (this.observed.has(root)) return;
    this.observed.add(root);
    this.observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    root.addEventListener('scroll', ({ target }) => target instanceof Element && this.lively.add(target), { capture: true, passive: true });
    this.forget(root);
  }

  /** @param {Element} element What no attribute says, and the parts that it brings. */
  factsOf(element) {
    const shown = stateOf(element);
    const roles = this.roles.get(element);
    const picture = pictureOf(element);
    const root = shadowRootOf(element);
    return {
      shown: roles ? { ...shown, roles } : shown,
      picture: picture ? this.addText(element, picture) : undefined,
      sheets: sheetsOf(element, this),
      adopted: root ? sheetsOf(root, this) : undefined,
    };
  }

  /** @type {(parent: ParentNode, depth: number, afresh: boolean) => (string | number)[]} */
  childrenOf(parent, depth, afresh) {
    const children = [];
    const keepsText = !(parent instanceof Element && parent.localName === 'noscript');
    for (let node = parent instanceof Element ? own(parent, 'firstChild') : parent.firstChild; node; node = node instanceof Element ? own(node, 'nextSibling') : node.nextSibling) {
      if (node instanceof Text && keepsText) children.push(node.data);
      else if (!(node instanceof Element)) continue;
      else if (depth > MAX_DEPTH || this.elementsLeft <= 0) this.cut = true;
      else children.push(this.write(node, depth, afresh));
    }
    return children;
  }

  /** @type {(element: Element, depth: number, afresh: boolean) => number} */
  write(element, depth, afresh) {
    afresh = this.added.delete(element) || afresh;
    const known = this.written.get(element);
    if (known && !afresh) return known.number;
    this.elementsLeft--;
    const facts = this.facts.get(element) ?? this.factsOf(element);
    const tag = own(element, 'localName');
    const root = shadowRootOf(element);
    const children = EMPTIED.has(tag) ? [] : this.childrenOf(element, depth + 1, afresh);
    if (root) children.push(this.add(['#shadow', [], [...this.childrenOf(root, depth + 1, afresh), ...(facts.adopted ?? [])]]));
    if (facts.picture !== undefined) children.push(this.add(['#picture', [], [facts.picture]]));
    if (root || facts.shown || isLively(element)) this.lively.add(element);
    /** @type {Part} */
    const part = [(NAMESPACES[own(element, 'namespaceURI')] ?? '') + tag, attributesOf(element), [...children, ...(facts.sheets ?? [])]];
    if (facts.shown) part.push(facts.shown);
    const number = this.add(part);
    this.written.set(element, { number, facts: JSON.stringify(facts) });
    return number;
  }

  /** @param {Element | null} target */
  capture(target) {
    for (const root of allRoots()) this.observe(root);
    this.hear(this.observer.takeRecords());
    this.roles = rolesNow(target);
    for (const element of this.roles.keys()) this.lively.add(element);
    // The scroll that brought it into view has fired no event yet.
    for (let box = target; box; box = flatParent(box)) if (box.scrollTop || box.scrollLeft) this.lively.add(box);
    for (const element of this.lively) {
      if (!element.isConnected) {
        this.lively.delete(element);
        continue;
      }
      const facts = this.factsOf(element);
      this.facts.set(element, facts);
      if (JSON.stringify(facts) !== this.written.get(element)?.facts) this.forget(element);
    }
    this.elementsLeft = MAX_ELEMENTS;
    const root = this.add(['#document', [], [...this.childrenOf(document, 0, false), ...(sheetsOf(document, this) ?? [])]]);
    this.facts.clear();
    const parts = this.parts.splice(0);
    return { root, first: this.count - parts.length, parts: JSON.stringify(parts), cut: this.cut };
  }
}

/** @param {Element | null} target */
function rolesNow(target) {
  let hovered = null;
  for (let root = /** @type {Document | ShadowRoot | null} */ (document); root;) {
    /** @type {Element | undefined} */
    const inner = Array.from(root.querySelectorAll(':hover')).at(-1);
    hovered = inner ?? hovered;
    root = inner ? shadowRootOf(inner) : null;
  }
  const focused = document.hasFocus() && focusedElement() !== document.body ? focusedElement() : null;
  const ringed = focused && Element.prototype.matches.call(focused, ':focus-visible') ? focused : null;
  /** @type {Map<Element, string>} */
  const roles = new Map();
  for (const [role, element] of Object.entries({ hover: hovered, focus: focused, 'focus-visible': ringed, target })) {
    if (element) roles.set(element, `${roles.get(element) ?? ''} ${role}`.trim());
  }
  return roles;
}

/** @type {Writer | undefined} */
let writer;
/** @type {Element | null} That of the step under way. */
let target = null;

/** @param {{epoch: number, moment: 'before' | 'after' | 'now', hasTarget?: boolean, secret?: boolean}} call With a new epoch the worker has dropped its parts. */
OPERATIONS.capture = ({ epoch, moment, hasTarget, secret }) => {
  if (writer?.epoch !== epoch) {
    writer?.observer.disconnect();
    writer = new Writer(epoch);
  }
  if (moment === 'before') target = hasTarget ? state.target : null;
  hideChangedValues(Boolean(secret));
  const captured = writer.capture(target?.isConnected ? target : null);
  if (moment !== 'before') target = null;
  return {
    ...captured, url: location.href, base: document.baseURI, width: innerWidth, height: innerHeight, x: scrollX, y: scrollY,
    quirks: document.compatMode === 'BackCompat', dark: DARK.matches,
    scrollbars: innerWidth > (document.documentElement?.clientWidth ?? innerWidth) && document.compatMode !== 'BackCompat',
  };
};

/** @param {{element: Element, frameId: string}} call */
OPERATIONS.nameFrame = ({ element, frameId }) => void frameIds.set(element, frameId);
