// What a person does on a paused page: pick elements, try steps and keep them.

import { fill, h, section, statusMark } from '../../../results/view/js/dom.js';
import { visualDiff } from '../../../results/view/js/pictures.js';
import { errorBox, listPart, nearMisses } from '../../../results/view/js/step.js';
import { indented } from '../../../results/view/js/traffic.js';
import { LivePage } from './live.js';
import { call, mend, tell } from './server.js';

/** @type {Record<string, (locator: string) => string>} Each takes the locator in braces. */
const DRAFTS = {
  Click: (locator) => `{ do: click, ${locator.slice(1, -1).trim()} }`,
  Type: (locator) => `{ do: type, ${/\btext: /.test(locator) ? `target: ${locator}` : locator.slice(1, -1).trim()}, text: "" }`,
  Expect: (locator) => `{ expect: { element: ${locator} } }`,
};

/** The place, the source, the near misses and the page have places of their own. */
const SHOWN_ELSEWHERE = /^.+?:\d+:\d+: |\n *(\d* \||near miss: |page: |dialog: <).*/g;

export class PausedView {
  constructor() {
    /** @type {UIPause | null} */
    this.pause = null;
    /** The index of the failed step, if it can take another locator. */
    this.relocatable = -1;
    this.live = new LivePage(() => this.pause);
    this.box = /** @type {HTMLTextAreaElement} */ (h('textarea', {
      'aria-label': 'Try a step', spellcheck: 'false', placeholder: '{ do: click, role: button, name: Save }',
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== 'Enter' || event.shiftKey) return;
        event.preventDefault();
        void this.tryStep();
      },
    }));
    this.tryButton = h('button.action.primary', { title: 'Enter. Shift+Enter adds a line', onclick: () => this.tryStep() }, 'Try');
    this.useButton = h('button.action', { onclick: () => this.usePicked() }, 'Use in the failed step');
    this.failure = h('div');
    this.misses = h('div');
    this.tried = h('ul.lines.tried', { 'aria-label': 'Tried steps' });
    /** The step that is being tried, or was the last to fail. */
    this.latest = h('li', { hidden: true });
    this.passed = '';
    this.vars = h('div');
    const drafts = Object.entries(DRAFTS).map(([name, draft]) => h('button.action', { onclick: () => this.withPicked((locator) => this.draft(draft(locator))) }, name));
    this.live.viewer.note.before(h('div.bar.drafts', { role: 'group', 'aria-label': 'With this locator' }, h('span.aside', {}, 'With this locator:'), drafts, this.useButton));
    this.element = h('div.step.pause', {}, this.failure,
      h('div.work', {},
        h('div.attempts', {}, this.misses, section('Try a step', h('div.try', {}, this.box, this.tryButton), this.tried)),
        this.live.viewer.element, this.vars));
  }

  /** @type {(pause: UIPause, detail: UIDetail) => void} */
  update(pause, { steps, relocatable, pausedText, tried }) {
    const index = pause.failed ? steps.findLastIndex((step) => step.id !== 'tried') : -1;
    const failed = steps[index];
    if (pause.id !== this.pause?.id) {
      fill(this.failure, failed?.error && errorBox(failed.error.replace(SHOWN_ELSEWHERE, '')), failed?.pictures.actual && visualDiff(failed));
      fill(this.misses, failed && nearMisses(failed), listPart('Earlier steps', failed?.evidence?.notes, 'lines.notes'));
      this.box.value = pause.failed ? pausedText : '';
      this.latest.hidden = true;
    }
    if (JSON.stringify(tried) !== this.passed) fill(this.tried, this.latest, tried.toReversed().map((text) => this.passedRow(text)));
    this.passed = JSON.stringify(tried);
    this.pause = pause;
    this.relocatable = relocatable.includes(index) ? index : -1;
    this.useButton.hidden = this.relocatable < 0;
    fill(this.vars, listPart('Vars', Object.entries(pause.vars).map(([name, text]) => [h('b', {}, name), ' ', indented(text)]), 'lines.saved'));
  }

  /** @param {(locator: string) => void} use */
  withPicked(use) {
    const text = this.live.viewer.input.value.trim();
    if (text) use(text.startsWith('{') ? text : /^\w+: /.test(text) ? `{ ${text} }` : `{ selector: ${JSON.stringify(text)} }`);
    else tell('Click an element of the live page first.', 'odd');
  }

  usePicked() {
    this.withPicked((text) => mend('locator', { test: this.pause?.test, step: this.relocatable, text }, `${this.pause?.file} now has ${text}.`));
  }

  /** @param {string} text */
  draft(text) {
    const caret = text.includes('""') ? text.lastIndexOf('""') + 1 : text.length;
    this.box.value = text;
    /** @type {HTMLElement | null} */ (this.element.querySelector('.enlarged .enlarge'))?.click();
    this.box.focus();
    this.box.setSelectionRange(caret, caret);
  }

  /** @param {string} text */
  passedRow(text) {
    /** @type {(name: string, label: string) => HTMLElement} */
    const keeper = (name, label) => h('button.action', { onclick: () => mend(name, { pause: this.pause?.id, text }, `${this.pause?.file} now has the step.`) }, label);
    return h('li', {}, statusMark('passed'), h('code', {}, text), h('div.keep', {}, keeper('insert', 'Insert before the paused step'), keeper('replace', 'Replace the paused step')));
  }

  async tryStep() {
    const text = this.box.value.trim();
    if (!text || this.tryButton.hasAttribute('disabled')) return;
    fill(this.latest, statusMark('running'), h('code', {}, text)).hidden = false;
    this.tryButton.toggleAttribute('disabled', true);
    const { ok, error, warnings } = await call('try', { pause: this.pause?.id, text }).catch((refusal) => ({ error: refusal.message }));
    this.tryButton.toggleAttribute('disabled', false);
    fill(this.latest, !ok && [statusMark('failed'), h('code', {}, text), errorBox(error)], warnings?.map((/** @type {string} */ warning) => h('div.odd.warning', {}, warning))).hidden = ok && !warnings;
  }
}
