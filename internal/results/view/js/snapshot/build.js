// Rebuilds a snapshot in a frame that runs no script. The page's policy holds there too, in case an address is missed here.

import { inlined, inScheme, rewriteCss } from './css.js';

/** @typedef {import('./store.js').Store} Store */
/** @typedef {Window & typeof globalThis} View */

/** @type {Record<string, string>} */
const NAMESPACES = { svg: 'http://www.w3.org/2000/svg', math: 'http://www.w3.org/1998/Math/MathML', '': 'http://www.w3.org/1999/xhtml' };
/** They would load, run or do something. */
const ACTIVE = /^(on.*|src|srcset|imagesrcset|srcdoc|data|codebase|poster|ping|http-equiv|autofocus|autoplay|sandbox|allow|target|attributionsrc|manifest|loading)$/i;
const MAX_FRAME_DEPTH = 10;
const { append, setAttribute } = Element.prototype;

const doctypes = trustedTypes.createPolicy('doctype', { createHTML: (mode) => (mode === 'quirks' ? '' : '<!doctype html>') });

/** @type {(facts: DocumentSnapshot) => string} */
const defaults = ({ scrollbars }) => `@layer flowctl { [data-flowctl-focus-visible] { outline: auto 1px } ${scrollbars ? '' : ':not(textarea) { scrollbar-width: none }'} }`;

/** One document of a snapshot. */
export class Rebuilt {
  /**
   * @param {HTMLIFrameElement} frame It must be in its document.
   * @param {Store} store
   * @param {Snapshot} snapshot
   * @param {string} id
   * @param {Rebuilt} [parent]
   */
  constructor(frame, store, snapshot, id, parent) {
    this.frame = frame;
    this.store = store;
    this.parent = parent;
    this.facts = snapshot.frames[id];
    this.view = /** @type {View} */ (frame.contentWindow);
    /** @type {[any, Shown][]} */
    this.shown = [];
    /** @type {(Document | ShadowRoot)[]} */
    this.roots = [];
    /** @type {Map<number, CSSStyleSheet>} */
    this.sheets = new Map();
    /** @type {Element | undefined} */
    this.target = undefined;
    /** @type {Rebuilt[]} */
    this.children = [];

    const { document } = this.view;
    document.open();
    document.write(doctypes.createHTML(this.facts.quirks ? 'quirks' : ''));
    document.close();
    document.documentElement.remove();
    this.create = document.createElementNS.bind(document);
    this.fillRoot(document, store.parts[this.facts.root][2]);
    for (const [element, shown] of this.shown) this.restore(element, shown);
    for (const [element, { frame: inner = '' }] of this.shown) {
      const mayEnter = snapshot.frames[inner] && element.contentWindow && this.depth < MAX_FRAME_DEPTH;
      if (mayEnter) this.children.push(new Rebuilt(element, store, snapshot, inner, this));
    }
  }

  /** @returns {number} */
  get depth() {
    return this.parent ? this.parent.depth + 1 : 0;
  }

  /** @returns {Rebuilt[]} */
  get all() {
    return [this, ...this.children.flatMap((child) => child.all)];
  }

  /** @returns {Locators} */
  get locators() {
    if (!Object.hasOwn(this.view, 'flowctlLocators')) addLocators(this.view);
    return Reflect.get(this.view, 'flowctlLocators');
  }

  /** @type {(root: Document | ShadowRoot, children: Part[2]) => void} All its sheets are adopted, in their order, as the policy allows no style element. */
  fillRoot(root, children) {
    const sheets = [this.newSheet(defaults(this.facts))];
    const nodes = children.flatMap((child) => this.nodeOf(child, sheets, root));
    root.adoptedStyleSheets = sheets;
    this.roots.push(root);
    root.append(...nodes);
  }

  /** @type {(css: string, media?: string) => CSSStyleSheet} */
  newSheet(css, media = '') {
    const sheet = new this.view.CSSStyleSheet({ media: inScheme(media, this.facts.dark) });
    sheet.replaceSync(inScheme(css, this.facts.dark));
    return sheet;
  }

  /** @param {number} number */
  sheetOf(number) {
    const { parts, resources } = this.store;
    const [, [, media, , href], texts] = parts[number];
    const css = () => (href ? resources.get(href.split('#')[0])?.text ?? '' : texts.map((text) => parts[Number(text)][2][0]).join('\n'));
    const sheet = this.sheets.get(number) ?? this.newSheet(rewriteCss(css(), href || this.facts.base, resources), media);
    this.sheets.set(number, sheet);
    return sheet;
  }

  /** @type {(child: string | number, sheets: CSSStyleSheet[], parent?: any) => (Node | string)[]} */
  nodeOf(child, sheets, parent) {
    if (typeof child === 'string') return [child];
    const [tag, attributes, children, shown] = this.store.parts[child];
    if (tag === '#sheet') sheets.push(this.sheetOf(child));
    else if (tag === '#shadow') attempt(() => this.fillRoot(parent.attachShadow({ mode: 'open' }), children));
    else if (tag === '#picture') paint(parent, String(this.store.parts[Number(children[0])][2][0]));
    if (tag.startsWith('#')) return [];
    const [name, kind = ''] = tag.split(' ').reverse();
    const element = attempt(() => this.create(NAMESPACES[kind], name)) ?? this.create(NAMESPACES[''], 'span');
    for (let i = 0; i < attributes.length; i += 2) attempt(() => this.setAttribute(element, attributes[i], attributes[i + 1]));
    if (shown) this.shown.push([element, shown]);
    if (shown?.src && !shown.src.startsWith('blob:')) element.setAttribute('src', inlined(shown.src, this.facts.base, this.store.resources));
    for (const inner of children) for (const node of this.nodeOf(inner, sheets, element)) append.call(element, node);
    return [element];
  }

  /** @type {(element: any, name: string, value: string) => void} */
  setAttribute(element, name, value) {
    const { localName } = element;
    const inline = () => inlined(value, this.facts.base, this.store.resources);
    if (name === 'style') element.style.cssText = rewriteCss(value, this.facts.base, this.store.resources);
    else if (name === 'background' || (name === 'src' && localName === 'input')) element.setAttribute(name, inline());
    else if (name === 'poster') paint(element, inline());
    else if (ACTIVE.test(name) || localName === 'script' || localName === 'link' || localName === 'base' || name === 'attributeName') return;
    else if (!/^(xlink:)?href$/.test(name)) element.setAttribute(name, value.includes('url(') ? rewriteCss(value, this.facts.base, this.store.resources) : value);
    else if (localName === 'a' || localName === 'area') element.setAttribute('href', value);
    else if (value.startsWith('#') || localName !== 'use') element.setAttribute('href', inline());
  }

  /** @type {(element: any, shown: Shown) => void} */
  restore(element, { value, checked, mixed, selected, size, layer, roles = '', undefined: isUndefined }) {
    if (value !== undefined) element.value = value;
    if (checked !== undefined) Object.assign(element, { checked, indeterminate: Boolean(mixed) });
    for (const option of selected ? element.options : []) option.selected = selected?.includes(option.index);
    if (size) Object.assign(element.style, { width: size[0], height: size[1] });
    if (isUndefined) setAttribute.call(element, 'data-flowctl-undefined', '');
    if (layer) attempt(() => raise(element, layer));
    for (const role of roles.split(' ').filter(Boolean)) {
      if (role === 'target') this.target = element;
      else setAttribute.call(element, `data-flowctl-${role}`, '');
      const inherited = { hover: 'hover', focus: 'focus-within' }[role];
      for (let box = inherited && element; box; box = box.assignedSlot ?? Reflect.get(Node.prototype, 'parentElement', box) ?? box.getRootNode().host) setAttribute.call(box, `data-flowctl-${inherited}`, '');
    }
  }

  /** Ends once it is laid out as it was. */
  async settle() {
    const { document } = this.view;
    const place = () => {
      for (const root of this.roots) for (const animation of root.getAnimations()) if (!attempt(() => (animation.finish(), true))) animation.pause();
      for (const [element, { scroll }] of this.shown) if (scroll) element.scrollTo({ left: scroll[0], top: scroll[1], behavior: 'instant' });
      this.view.scrollTo({ left: this.facts.x, top: this.facts.y, behavior: 'instant' });
    };
    place();
    await Promise.allSettled([document.fonts.ready, ...this.roots.flatMap((root) => Array.from(root.querySelectorAll('img'), (image) => image.decode()))]);
    place();
  }
}

/** @type {<T>(work: () => T) => T | undefined} A page may have names that only its parser accepts. */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** @type {(element: HTMLElement, dataURL: string) => void} With scripts off a canvas shows only its fallback. */
function paint(element, dataURL) {
  if (element.localName === 'img') element.setAttribute('src', dataURL);
  else element.style.content = `url("${dataURL}")`;
}

/** @type {(element: HTMLDialogElement, layer: string) => void} Meanwhile it is inert, or it would take the reader's focus. */
function raise(element, layer) {
  const { inert } = element;
  element.inert = true;
  element.removeAttribute('open');
  if (layer === 'modal') element.showModal();
  else element.showPopover();
  element.inert = inert;
}
