// The project's tests by file, and the files that have errors.

import { arrows, choices, clamp, duration, fill, h, makeCurrent, statusMark } from '../../../results/view/js/dom.js';
import { command } from './server.js';

/** @typedef {{test: UITest, element: HTMLElement, button: HTMLElement, shown: string}} Row */

const KINDS = ['all', 'failed', 'passed'];

/** @type {(tests: UITest[]) => Promise<void>} */
export const runTests = (tests) => command('run', { tests: tests.map(({ id }) => id) });

/** @type {(label: string, tests: () => UITest[]) => HTMLElement} */
const playButton = (label, tests) => h('button.play', { 'aria-label': `Run ${label}`, title: 'Run', tabindex: -1, onclick: () => runTests(tests()) }, '▶');

export class TestList {
  /**
   * @param {(test: UITest) => void} onOpen
   * @param {(file: string) => void} onOpenProblems
   */
  constructor(onOpen, onOpenProblems) {
    this.onOpen = onOpen;
    this.onOpenProblems = onOpenProblems;
    /** @type {Map<number, Row>} */
    this.rows = new Map();
    /** @type {Map<string, HTMLElement>} */
    this.groups = new Map();
    this.current = 0;
    this.kind = 'all';
    this.search = /** @type {HTMLInputElement} */ (h('input', { type: 'search', placeholder: 'Filter by name, file or tag', 'aria-label': 'Filter', oninput: () => this.refilter() }));
    this.counts = KINDS.map((kind) => h(`b.${kind}`));
    this.broken = h('div.broken');
    this.body = h('div.tests', { onkeydown: arrows((by) => this.move(by)) });
    this.empty = h('p.empty');
    const filters = choices('Status', KINDS.map((kind, i) => [this.counts[i], ' ', kind]), 0, (i) => {
      this.kind = KINDS[i];
      this.refilter();
    });
    this.element = h('nav', { 'aria-label': 'Tests' }, h('div.filters', {}, this.search, filters), this.broken, this.body, this.empty);
  }

  get tests() {
    return Array.from(this.rows.values(), ({ test }) => test);
  }

  /** Those that the filters let through. */
  get shown() {
    return this.tests.filter(({ id }) => !this.rows.get(id)?.element.hidden);
  }

  /** @param {UIState} state */
  update({ tests, whole, problems, paused }) {
    if (whole && tests.map(({ id }) => id).join() !== Array.from(this.rows.keys()).join()) this.build(tests);
    for (const test of tests) Object.assign(this.rows.get(test.id) ?? {}, { test });
    for (const row of this.rows.values()) this.draw(row, paused?.test === row.test.id ? 'paused' : row.test.status);
    if (whole) {
      fill(this.broken, Array.from(Map.groupBy(problems.filter(({ file }) => file), ({ file }) => file), ([file, own]) =>
        h('button', { onclick: () => this.onOpenProblems(file) }, statusMark('failed'), h('span.name', {}, file), h('span.why', {}, own.length > 1 ? `${own.length} errors` : '1 error'))));
    }
    this.refilter();
  }

  /** @param {UITest[]} tests */
  build(tests) {
    this.rows = new Map(tests.map((test) => {
      const button = h('button.test', { tabindex: -1, onclick: () => this.open(test.id) });
      return [test.id, { test, button, shown: '', element: h('div.row', {}, button, playButton(test.name, () => [test])) }];
    }));
    this.groups = new Map(Array.from(Map.groupBy(this.rows.values(), ({ test }) => test.file), ([file, rows]) => [file,
      h('div.file', { role: 'group', 'aria-label': file }, h('div.row', {}, h('span.path', { title: file }, file), playButton(file, () => rows.map(({ test }) => test))), rows.map(({ element }) => element))]));
    fill(this.body, Array.from(this.groups.values()));
    makeCurrent(this.body, this.rows.get(this.current)?.button);
  }

  /** @type {(row: Row, status: string) => void} */
  draw(row, status) {
    const { name, ms, headline, doubted } = row.test;
    const shown = [status, ms, headline, doubted].join();
    if (shown === row.shown) return;
    row.shown = shown;
    fill(row.button, statusMark(status), h('span.name', {}, name), h('span.time', {}, doubted && h('span.count.odd', {}, 'doubt'), ' ', ms && duration(ms)), headline && h('span.why', {}, headline));
  }

  refilter() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    const counts = KINDS.map(() => 0);
    const files = new Set();
    for (const { test, element } of this.rows.values()) {
      const text = [test.name, test.file, test.headline, ...(test.tags ?? [])].join('\n').toLowerCase();
      const isHidden = (this.kind !== 'all' && test.status !== this.kind) || !words.every((word) => text.includes(word));
      if (element.hidden !== isHidden) element.hidden = isHidden;
      if (!isHidden) files.add(test.file);
      KINDS.forEach((kind, i) => (counts[i] += Number(kind === 'all' || kind === test.status)));
    }
    for (const [file, group] of this.groups) if (group.hidden === files.has(file)) group.hidden = !files.has(file);
    this.counts.forEach((element, i) => fill(element, String(counts[i])));
    fill(this.empty, !files.size && (this.rows.size ? 'No test matches' : 'There are no tests yet'));
  }

  /** @param {number} by */
  move(by) {
    const { shown } = this;
    if (shown.length) this.open(shown[clamp(shown.findIndex(({ id }) => id === this.current) + by, shown.length)].id);
  }

  /** @param {number} id With 0 none is open. */
  open(id) {
    const row = this.rows.get((this.current = id));
    makeCurrent(this.body, row?.button);
    if (row) this.onOpen(row.test);
  }

  focus() {
    (this.rows.get(this.current) ?? this.rows.get(this.shown[0]?.id))?.button.focus();
  }
}
