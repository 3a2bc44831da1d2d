// The open test: its steps, its source, and a step or its paused page.

import { duration, fill, h, section } from '../../../results/view/js/dom.js';
import { errorBox } from '../../../results/view/js/step.js';
import { Timeline } from '../../../results/view/js/timeline.js';
import { runTests } from './list.js';
import { PausedView } from './paused.js';
import { call, command } from './server.js';
import { SourceView } from './source.js';

export class TestView {
  /** @param {UITest} test */
  constructor(test) {
    this.test = test;
    /** @type {UIDetail | undefined} */
    this.detail = undefined;
    /** @type {UIPause | null} */
    this.pause = null;
    /** A step has been chosen by hand, and stays in view. */
    this.isChosen = false;
    this.fetched = 0;
    this.shownStep = '';
    this.timeline = new Timeline(() => this.choose(true));
    this.source = new SourceView();
    this.paused = new PausedView();
    this.facts = h('p.facts');
    this.controls = h('div.controls', { role: 'group', 'aria-label': 'Paused test' });
    this.reason = h('div');
    this.liveButton = h('button.action', { hidden: true, onclick: () => this.choose(false) }, 'Back to the live page');
    this.stepsPart = section(['Steps', this.liveButton], this.timeline.list);
    this.pane = h('div');
    this.element = h('article', {},
      h('header', {}, h('div', {}, h('h2', {}, test.name), this.facts), h('button.action', { onclick: () => runTests([this.test]) }, '▶ Run this test')),
      this.controls, this.reason, h('div.timeline', {}, h('div.side', {}, this.stepsPart, this.source.element), this.pane));
  }

  /** @type {(test: UITest, state: UIState) => Promise<void>} */
  async update(test, { paused, breakpoints }) {
    if (test.revision !== this.fetched) {
      const detail = await call(`tests/${test.id}`);
      if (test.revision < this.fetched) return;
      Object.assign(this, { detail, fetched: test.revision });
      this.timeline.setSteps(detail.steps);
    }
    const pause = paused?.test === test.id ? paused : null;
    const { steps = [], sources = [], reason = '' } = this.detail ?? {};
    const status = pause ? 'paused' : test.status;
    if (test.status !== this.test.status || pause?.id !== this.pause?.id) this.isChosen = false;
    if (pause?.id !== this.pause?.id) this.showControls(pause);
    Object.assign(this, { test, pause });
    fill(this.facts, h(`span.badge.${status}`, {}, status === 'idle' ? 'not run' : status), h('code', {}, test.file), test.ms && h('span', {}, duration(test.ms)),
      test.tags?.map((tag) => h('span.tag', {}, tag)), /idle|queued/.test(status) && h('span', {}, test.headline));
    fill(this.reason, reason && !steps.some((step) => step.error?.includes(reason)) && (status === 'failed' ? errorBox(reason) : h('p.reason', {}, reason)));
    this.stepsPart.hidden = !steps.length;
    this.source.update(sources, breakpoints, pause);
    if (pause && this.detail) this.paused.update(pause, this.detail);
    else this.paused.pause = null;
    this.showPane();
  }

  /** @param {UIPause | null} pause */
  showControls(pause) {
    const hadFocus = this.controls.contains(document.activeElement) && document.activeElement?.getAttribute('data-name');
    this.focusNext ||= hadFocus || '';
    /** @type {(name: string, label: string, key: string) => HTMLElement} */
    const button = (name, label, key) => h(name === 'continue' ? 'button.action.primary' : 'button.action', { 'data-name': name, title: `Key: ${key}`, onclick: () => this.resume(name) }, label);
    fill(this.controls, pause && [
      h('strong', { role: 'status' }, pause.failed ? `Paused: ${pause.step} failed` : `Paused before ${pause.step}`), h('code', {}, `${pause.file}:${pause.line}`),
      button('continue', pause.failed ? 'Try again and continue' : 'Continue', 'c'), button('step', 'Step', 's'), pause.failed && button('give-up', 'Let it fail', 'g'),
    ]).className = `controls ${pause?.failed ? 'failed' : 'paused'}`;
    if (!pause) return;
    /** @type {HTMLElement | null} */ (this.controls.querySelector(`[data-name="${this.focusNext}"]`))?.focus();
    this.focusNext = '';
  }

  /** The control that had focus when the last pause ended. */
  focusNext = '';

  /** @param {string} name */
  resume(name) {
    return this.pause && (name !== 'give-up' || this.pause.failed) && command(name, { pause: this.pause.id });
  }

  /** @param {boolean} byHand */
  choose(byHand) {
    this.isChosen = byHand;
    this.shownStep = byHand ? this.nameOf(this.timeline.current) : '';
    this.showPane();
  }

  /** @param {number} index Tells a step from the one that a later run has in its place. */
  nameOf(index) {
    return JSON.stringify([index, this.timeline.steps[index], this.detail?.relocatable]);
  }

  showPane() {
    const { timeline, paused, pane, test } = this;
    const isLive = this.pause && !this.isChosen;
    // The live page stays while one step runs, so that stepping does not flicker.
    if (!this.pause && !this.isChosen && test.status === 'running' && paused.element.isConnected) return;
    const waiting = h('p.empty', {}, { running: 'Running…', queued: 'Waiting for its turn…' }[test.status] ?? (test.ms ? 'No step ran.' : 'Run this test to see each of its steps.'));
    const isOver = test.status !== 'running' && timeline.steps.length > 0;
    const wanted = isLive ? paused.element : this.isChosen || isOver ? timeline.detail : waiting;
    const index = wanted !== timeline.detail ? -1 : this.isChosen ? timeline.current : timeline.telling;
    const isNew = !wanted.isConnected;
    this.liveButton.hidden = !this.pause || Boolean(isLive);
    if (isNew) fill(pane, wanted);
    if (isNew && isLive) void paused.live.follow();
    if (isNew || this.nameOf(index) !== this.shownStep) timeline.select(index);
    if (index < 0) timeline.list.scrollTop = timeline.list.scrollHeight;
    this.shownStep = this.nameOf(index);
  }
}
