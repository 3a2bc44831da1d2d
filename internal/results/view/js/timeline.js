// A list of steps, and the view of the chosen one.

import { arrows, clamp, duration, fill, h, makeCurrent, statusMark, stepStatus } from './dom.js';
import { stepView } from './step.js';
import { troubles } from './traffic.js';

export class Timeline {
  /** @param {(index: number) => void} onSelect */
  constructor(onSelect) {
    this.onSelect = onSelect;
    /** @type {ViewStep[]} */
    this.steps = [];
    this.current = -1;
    this.list = h('div.steps', { role: 'group', 'aria-label': 'Steps', onkeydown: arrows((by) => this.move(by)) });
    this.detail = h('div.step');
  }

  /** @param {ViewStep[]} steps The view of a step stays as it is. */
  setSteps(steps) {
    const hadFocus = this.list.contains(document.activeElement);
    const longest = steps.reduce((most, step) => Math.max(most, step.ms), 1);
    this.steps = steps;
    fill(this.list, steps.map((step, i) => this.row(step, i, longest)));
    this.markCurrent();
    if (hadFocus) /** @type {HTMLElement | null} */ (this.list.querySelector('[aria-current]'))?.focus();
  }

  /** The step that says most: the first that failed or has a doubt, or else the last. */
  get telling() {
    const failed = this.steps.findIndex((step) => !step.ok && !step.skipped && !step.parent);
    return [failed, this.steps.findIndex((step) => step.doubts)].find((index) => index >= 0) ?? this.steps.length - 1;
  }

  /** @type {(step: ViewStep, index: number, longest: number) => HTMLElement} */
  row(step, index, longest) {
    const trouble = troubles(step);
    return h(`button.${stepStatus(step)}`, { tabindex: -1, onclick: () => this.choose(index), style: { '--depth': step.depth, '--share': step.ms / longest } },
      statusMark(stepStatus(step)),
      h('span.what', {}, h('b', {}, step.do), ' ', step.id, ' ', step.phase && h('span.tag', {}, step.phase)),
      trouble > 0 && h('span.count', { title: 'Console errors and failed requests' }, String(trouble)),
      step.doubts && h('span.count.odd', {}, 'doubt'),
      step.warnings && h('span.count.odd', { title: 'Warnings' }, '!'),
      h('span.time', {}, duration(step.ms)),
      h('span.why', {}, step.params));
  }

  /** @param {number} by */
  move(by) {
    if (this.steps.length) this.choose(clamp((this.current < 0 ? this.steps.length : this.current) + by, this.steps.length));
  }

  /** @param {number} index */
  choose(index) {
    this.select(index);
    this.onSelect(index);
  }

  /** @param {number} index With -1 no step is shown. */
  select(index) {
    this.current = index;
    this.markCurrent();
    fill(this.detail, this.steps[index] && stepView(this.steps, index));
  }

  markCurrent() {
    makeCurrent(this.list, this.list.children[this.current]);
    if (this.current < 0) this.list.lastElementChild?.setAttribute('tabindex', '0');
  }
}
