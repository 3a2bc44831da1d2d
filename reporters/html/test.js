// One test: its attempts, and the timeline of each.

import { choices, duration, fill, h, makeCurrent, statusMark, stepStatus } from '../../internal/results/view/js/dom.js';
import { picture } from '../../internal/results/view/js/pictures.js';
import { errorBox, listPart } from '../../internal/results/view/js/step.js';
import { Timeline } from '../../internal/results/view/js/timeline.js';
import { DOUBTED, readBlock } from './result.js';

export class TestView {
  /** @param {import('./result.js').Entry} entry */
  constructor(entry) {
    /** @type {{attempts: ViewAttempt[], diagnostics?: string[]}} */
    const { attempts, diagnostics } = readBlock(`test-${entry.index}`);
    this.body = h('div.attempt');
    this.timeline = new Timeline(() => this.markCurrent());
    this.film = h('div.film', { 'aria-hidden': true, tabindex: -1 });
    /** @type {(HTMLElement | undefined)[]} */
    this.cells = [];
    const labels = attempts.map((attempt, i) => [statusMark(i === attempts.length - 1 && !attempt.ok ? entry.status : stepStatus(attempt)), `Attempt ${i + 1}`]);
    const switcher = choices('Attempts', labels, entry.status === 'flaky' ? 0 : attempts.length - 1, (i) => this.showAttempt(attempts[i]));
    this.element = h('article', {},
      h('header', {},
        h('h2', {}, entry.name),
        h('p.facts', {}, h(`span.badge.${entry.status}`, {}, entry.status), entry.doubted && h('span.badge.odd', {}, DOUBTED),
          h('code', {}, entry.line ? `${entry.file}:${entry.line}` : entry.file),
          h('span', {}, duration(entry.ms)), entry.browser && h('span', {}, entry.browser), entry.seed && h('span', {}, `seed ${entry.seed}`), entry.tags?.map((tag) => h('span.tag', {}, tag))),
        attempts.length > 1 && switcher),
      this.body,
      listPart('About the file', diagnostics, 'lines.notes'));
  }

  /** @param {ViewAttempt} attempt */
  showAttempt({ ok, steps, reason = '' }) {
    const { timeline } = this;
    timeline.setSteps(steps);
    // Results of earlier releases have a picture of each step.
    const isFilmed = steps.some((step) => step.pictures.trace) && !steps.some((step) => step.snapshots);
    this.cells = isFilmed ? steps.map((step, i) => this.cell(step, i)) : [];
    const explained = steps.some((step) => step.error?.includes(reason));
    fill(this.body,
      reason && !explained && (ok ? h('p.reason', {}, reason) : errorBox(reason)),
      isFilmed && fill(this.film, this.cells),
      steps.length > 0 ? h('div.timeline', {}, timeline.list, timeline.detail) : h('p.empty', {}, 'No step ran.'));
    timeline.select(timeline.telling);
    // Only once it is in the page can a list scroll.
    queueMicrotask(() => this.markCurrent());
  }

  /** @type {(step: ViewStep, index: number) => HTMLElement | undefined} */
  cell(step, index) {
    const number = !step.parent && (step.pictures.shot ?? step.pictures.trace);
    return number ? h(`button.${stepStatus(step)}`, { tabindex: -1, onclick: () => this.timeline.choose(index) }, picture(number, ''), h('span', {}, `${step.id} ${step.do}`)) : undefined;
  }

  markCurrent() {
    const cell = this.cells[this.timeline.current];
    this.timeline.markCurrent();
    makeCurrent(this.film, cell);
    if (cell) cell.tabIndex = -1;
  }
}
