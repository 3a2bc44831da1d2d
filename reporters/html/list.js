// The list of tests, worst first, and its filters.

import { arrows, choices, clamp, duration, h, makeCurrent, STATUS_MARKS, statusMark } from '../../internal/results/view/js/dom.js';
import { DOUBTED } from './result.js';

/** @typedef {import('./result.js').Entry} Entry */

export const STATUSES = Object.keys(STATUS_MARKS);
/** Rows are made a page at a time, as the list is scrolled. */
const PAGE_OF_ROWS = 200;

/** @type {(test: Entry, kind: string) => boolean} */
function isOfKind(test, kind) {
  return kind === DOUBTED ? Boolean(test.doubted) : kind === 'all' || test.status === kind;
}

export class TestList {
  /**
   * @param {Entry[]} tests
   * @param {(test: Entry, chosen: boolean) => void} onOpen
   */
  constructor(tests, onOpen) {
    this.tests = tests.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || Number(isOfKind(b, DOUBTED)) - Number(isOfKind(a, DOUBTED)));
    for (const test of tests) test.words = [test.name, test.file, test.headline, test.browser, ...(test.tags ?? [])].join('\n').toLowerCase();
    this.onOpen = onOpen;
    this.status = 'all';
    this.slowestFirst = false;
    this.shown = this.tests;
    /** @type {Entry | undefined} */
    this.current = undefined;
    this.search = /** @type {HTMLInputElement} */ (h('input', { type: 'search', placeholder: 'Filter by name, file, tag or error', 'aria-label': 'Filter', oninput: () => this.refilter() }));
    this.rows = h('div.tests', { onkeydown: arrows((by) => this.move(by)), onscroll: () => this.growNearEnd() });
    this.tally = h('span', { role: 'status' });
    const order = h('button.quiet', { 'aria-pressed': false, onclick: () => {
      order.setAttribute('aria-pressed', String((this.slowestFirst = !this.slowestFirst)));
      this.refilter();
    } }, 'Slowest first');
    const kinds = ['all', ...[...STATUSES, DOUBTED].filter((kind) => this.count(kind))];
    const labels = kinds.map((kind) => [h(kind === DOUBTED ? 'b.odd' : `b.${kind}`, {}, String(this.count(kind))), ' ', kind]);
    const filters = choices('Status', labels, 0, (i) => {
      this.status = kinds[i];
      this.refilter();
    });
    this.element = h('nav', { 'aria-label': 'Tests' }, h('div.filters', {}, this.search, filters, h('div.tally', {}, this.tally, order)), this.rows);
  }

  /** @param {string} kind */
  count(kind) {
    return this.tests.filter((test) => isOfKind(test, kind)).length;
  }

  refilter() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    this.shown = this.tests.filter((test) => isOfKind(test, this.status) && words.every((word) => test.words.includes(word)));
    if (this.slowestFirst) this.shown.sort((a, b) => b.ms - a.ms);
    this.tally.textContent = this.shown.length ? `${this.shown.length} of ${this.tests.length} tests` : 'No test matches';
    this.rows.replaceChildren();
    this.grow(PAGE_OF_ROWS);
    this.rows.scrollTop = 0;
    if (this.current && this.shown.length) this.open(this.shown.includes(this.current) && !this.slowestFirst ? this.current : this.shown[0]);
  }

  /** @param {number} length */
  grow(length) {
    for (const test of this.shown.slice(this.rows.children.length, length)) {
      this.rows.append(h('button', { tabindex: -1, onclick: () => this.open(test, true) },
        statusMark(test.status), h('span.name', {}, test.name), h('span.time', {}, duration(test.ms)),
        h(test.doubted && test.status === 'passed' ? 'span.why.odd' : 'span.why', {}, test.headline || test.file)));
    }
  }

  growNearEnd() {
    const { scrollTop, scrollHeight, clientHeight, children } = this.rows;
    if (scrollTop + 3 * clientHeight > scrollHeight) this.grow(children.length + PAGE_OF_ROWS);
  }

  /** @param {number} by */
  move(by) {
    if (this.shown.length) this.open(this.shown[clamp(this.shown.findIndex((test) => test === this.current) + by, this.shown.length)]);
  }

  /** @type {(test: Entry, chosen?: boolean) => void} `chosen` tells a click from a mere change of the current row. */
  open(test, chosen = false) {
    const position = this.shown.indexOf(test);
    this.grow(position + 1);
    makeCurrent(this.rows, this.rows.children[position]);
    this.current = test;
    this.onOpen(test, chosen);
  }
}
