// Shows a snapshot at the size of its viewport, with its target, its pointer and the matches of a locator.

import { copyButton, fill, h } from '../dom.js';
import { Rebuilt } from './build.js';
import { readLocator } from './locator-text.js';

/** @typedef {{page: Rebuilt, element: Element}} Found */

const MARKED_MATCHES = 200;

/** @type {(found: Found) => Record<string, string>} Its box in the top document. */
function boxOf({ page, element }) {
  const { width, height, ...own } = element.getBoundingClientRect().toJSON();
  let { x, y } = own;
  for (let inner = page; inner.parent; inner = inner.parent) {
    const { frame } = inner;
    const { paddingLeft, paddingTop } = inner.parent.view.getComputedStyle(frame);
    x += frame.getBoundingClientRect().x + frame.clientLeft + parseFloat(paddingLeft);
    y += frame.getBoundingClientRect().y + frame.clientTop + parseFloat(paddingTop);
  }
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

/** @type {(locator?: Locator) => Locator[]} As the worker finds them. */
function framesOf(locator) {
  if (!locator) return [];
  return locator.frame?.flatMap((frame) => [...framesOf(frame), frame]) ?? [locator.within, locator.and].map(framesOf).find((frames) => frames.length) ?? [];
}

export class SnapshotViewer {
  /**
   * @param {Child} tools They stand beside its address.
   * @param {(locator: string) => void} [onPick]
   */
  constructor(tools, onPick) {
    this.onPick = onPick;
    /** @type {Rebuilt | undefined} */
    this.top = undefined;
    /** @type {Snapshot['pointer']} */
    this.pointer = undefined;
    /** @type {Found[]} */
    this.matches = [];
    /** @type {Found | undefined} */
    this.hovered = undefined;
    this.address = h('span.url');
    this.marks = h('div.marks');
    this.screen = h('div.screen', {}, this.marks);
    this.stage = h('div.stage', {}, this.screen);
    this.input = /** @type {HTMLInputElement} */ (h('input', {
      'aria-label': 'Locator', placeholder: 'Click the page, or type a locator: role: button, name: Save', spellcheck: 'false', oninput: () => this.find(),
    }));
    this.verdict = h('span.verdict', { role: 'status', 'aria-label': 'Matches' });
    this.hint = h('code.hint', { role: 'tooltip' });
    this.note = h('figcaption');
    const enlarge = h('button.quiet.enlarge', { onclick: () => fill(enlarge, this.element.classList.toggle('enlarged') ? 'Close' : 'Enlarge') }, 'Enlarge');
    this.element = h('figure.snapshot', { 'aria-label': 'Snapshot', 'aria-busy': true },
      h('div.bar', {}, tools, this.address, enlarge), h('div.room', {}, this.stage, this.hint),
      h('div.bar.locator', {}, this.input, this.verdict, copyButton(() => this.input.value, 'the locator that is typed')), this.note);
    new ResizeObserver(() => this.scale()).observe(this.stage);
  }

  scale() {
    this.screen.style.scale = String(this.stage.clientWidth / (this.top?.facts.width ?? 1));
  }

  /** @type {(content: Child, note?: string) => void} In place of a snapshot. */
  showInstead(content, note) {
    this.top?.frame.remove();
    this.top = undefined;
    fill(this.stage, content).classList.add('instead');
    fill(this.note, note);
    this.element.removeAttribute('aria-busy');
    this.find();
  }

  /** @type {(store: import('./store.js').Store, snapshot: Snapshot) => Promise<void>} */
  async show(store, snapshot) {
    if (!this.element.isConnected) return;
    const { url, width, height, dark } = snapshot.frames[snapshot.top];
    if (!this.screen.isConnected) fill(this.stage, this.screen).classList.remove('instead');
    for (const [name, value] of Object.entries({ width, height })) this.element.style.setProperty(`--${name}`, String(value));
    // A frame is see-through unless the page has a background.
    const frame = /** @type {HTMLIFrameElement} */ (h('iframe', { sandbox: 'allow-same-origin', title: 'The page', style: { 'color-scheme': dark ? 'dark' : 'light', background: dark ? '#121212' : '#fff' } }));
    this.marks.before(frame);
    const top = new Rebuilt(frame, store, snapshot, snapshot.top);
    this.top?.frame.remove();
    Object.assign(this, { top, pointer: snapshot.pointer, hovered: undefined });
    this.scale();
    fill(this.address, url).title = url;
    fill(this.note, store.note, top.all.some(({ facts }) => facts.cut) && ' The page had too many elements, so some are left out.');
    for (const page of top.all) this.listenTo(page);
    this.element.setAttribute('aria-busy', 'true');
    await Promise.all(top.all.map((page) => page.settle()));
    if (this.top !== top) return;
    this.find();
    this.element.removeAttribute('aria-busy');
  }

  /** @param {Rebuilt} page */
  listenTo(page) {
    /** @type {(type: string, listener: (element: Element, event: Event) => void) => void} */
    const listen = (type, listener) => page.view.addEventListener(type, (event) => {
      const [element] = event.composedPath();
      if (element instanceof page.view.Element) listener(element, event);
    }, true);
    listen('pointerover', (element) => this.hover({ page, element }));
    listen('pointerout', () => this.hover(undefined));
    for (const type of ['click', 'auxclick', 'submit']) listen(type, (_, event) => event.preventDefault());
    // A disabled control gets no click.
    listen('pointerup', (element) => page.view.getSelection()?.isCollapsed !== false && this.pick({ page, element }));
    for (const root of page.roots) root.addEventListener('scroll', () => this.draw(), true);
  }

  /** @param {Found} under */
  describe({ page, element: under }) {
    const { testid } = page.store;
    const { element, locator } = page.locators.pick(under, testid);
    const frames = [];
    for (let inner = page; inner.parent; inner = inner.parent) frames.unshift(inner.parent.locators.pick(inner.frame, testid).locator);
    return { page, element, text: page.locators.format(frames.length ? { ...locator, frame: frames } : locator) };
  }

  /** @param {Found | undefined} under */
  hover(under) {
    const described = under && this.describe(under);
    this.hovered = described;
    fill(this.hint, described?.text);
    this.draw();
  }

  /** @param {Found} under */
  pick(under) {
    this.input.value = this.describe(under).text;
    this.find();
    this.onPick?.(this.input.value);
  }

  /** @type {(top: Rebuilt, locator: Locator) => string} */
  search(top, locator) {
    const { testid } = top.store;
    let page = top;
    for (const frame of framesOf(locator)) {
      const { best } = page.locators.find(frame, testid);
      const inner = best.length === 1 && page.children.find((child) => child.frame === best[0]);
      if (!inner) throw new Error(best.length > 1 ? 'more than one frame matches' : 'no frame matches');
      page = inner;
    }
    const { matches, best } = page.locators.find(locator, testid);
    this.matches = matches.slice(0, MARKED_MATCHES).map((element) => ({ page, element }));
    this.verdict.className = best.length === 1 ? 'verdict passed' : 'verdict failed';
    if (matches.length < 2) return matches.length ? '1 match' : 'No match';
    return `${matches.length} matches: ${best.length === 1 ? 'an action takes the best one' : 'ambiguous'}`;
  }

  find() {
    this.matches = [];
    try {
      fill(this.verdict, this.top && this.input.value.trim() && this.search(this.top, readLocator(this.input.value)));
    } catch (error) {
      fill(this.verdict, /** @type {Error} */ (error).message).className = 'verdict odd';
    }
    this.draw();
  }

  draw() {
    const { top, pointer, hovered } = this;
    const page = top?.all.find(({ target }) => target);
    const moved = top ? { x: top.view.scrollX - top.facts.x, y: top.view.scrollY - top.facts.y } : { x: 0, y: 0 };
    fill(this.marks,
      page?.target && h('div.target', { role: 'img', 'aria-label': 'The target', style: boxOf({ page, element: page.target }) }),
      this.matches.map((found) => h('div.match', { style: boxOf(found) })),
      hovered && h('div.hovered', { style: boxOf(hovered) }),
      pointer && h('div.pointer', { role: 'img', 'aria-label': 'The pointer', style: { left: `${pointer.x - moved.x}px`, top: `${pointer.y - moved.y}px` } }));
  }
}
