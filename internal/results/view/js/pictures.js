// Pictures, and the ways to compare those of a screenshot expectation.

import { choices, duration, fill, h, section, showDialog } from './dom.js';
import { host } from './host.js';

/** @type {(number: number, alt: string) => HTMLElement} */
export function picture(number, alt) {
  const image = h('img', { alt, loading: 'lazy', decoding: 'async' });
  void host.file(number).then((url) => {
    if (url) image.setAttribute('src', url);
    else image.replaceWith(h('span.empty', {}, 'The picture’s file was gone when this report was written.'));
  });
  return image;
}

/** @type {(number: number, alt: string) => HTMLElement} */
export function zoomable(number, alt) {
  return h('button.zoom', { title: 'Enlarge', onclick: () => showDialog('lightbox', alt, picture(number, alt)) }, picture(number, alt));
}

/** @type {(expected: number, actual: number) => HTMLElement} */
function slider(expected, actual) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = (event) => stack.style.setProperty('--split', `${event.target.value}%`);
  const stack = h('div.stack', {}, picture(actual, 'Actual'), h('div.over', {}, picture(expected, 'Expected')),
    h('input', { type: 'range', step: 0.5, 'aria-label': 'Share of the expected picture', oninput }));
  return h('div.slider', {}, h('p.aside', {}, h('span', {}, 'Expected'), h('span', {}, 'Actual')), stack);
}

/** @type {(step: ViewStep) => HTMLElement} */
export function visualDiff(step) {
  const { expected, actual, diff } = step.pictures;
  const named = Object.entries({ Expected: expected, Actual: actual, Difference: diff }).filter(([, number]) => number);
  /** @type {[string, () => Child][]} */
  const views = named.map(([name, number]) => [name, () => zoomable(number, name)]);
  if (expected && actual) {
    const figures = () => named.map(([name, number]) => h('figure', {}, zoomable(number, name), h('figcaption', {}, name)));
    views.unshift(['Side by side', () => h('div.side-by-side', {}, figures())], ['Slider', () => slider(expected, actual)]);
  }
  const view = h('div.visual');
  return section(['Visual difference', host.baselineActions(step)], choices('View', views.map(([name]) => name), 0, (i) => fill(view, views[i][1]())), view);
}

/** @type {(steps: ViewStep[], index: number) => Child} Without snapshots: the step's own picture, or else the next one that the trace has, saying so. */
export function pageAt(steps, index) {
  const step = steps[index];
  /** @type {(number: number, caption: string) => HTMLElement} */
  const frame = (number, caption) => h('figure.page', {},
    h('div.address', { title: step.url }, step.url), zoomable(number, `The page at step ${step.id}`), h('figcaption', {}, caption));
  if (step.pictures.shot) return frame(step.pictures.shot, step.ok ? 'The step’s screenshot' : 'The page when the step failed');
  if (step.pictures.trace) {
    const late = step.trace?.picture_ms ?? 0;
    if (late === 0) return frame(step.pictures.trace, 'The page when the test ended');
    if (late < 0) return frame(step.pictures.trace, `On screen when the step ended, drawn ${duration(-late)} before`);
    const next = steps.slice(index + 1).find((other) => !other.parent && !other.skipped);
    const overlap = next && next.do !== 'expect' && next.do !== 'wait' ? `. Step ${next.id} had begun, and its effect may show` : '';
    return frame(step.pictures.trace, `Drawn ${duration(late)} after the step ended${overlap}`);
  }
  const later = step.trace && steps.slice(index + 1).find((other) => !other.parent && (other.pictures.trace || other.pictures.shot));
  if (later && later.url === step.url) {
    const figure = frame(later.pictures.trace ?? later.pictures.shot, `This step has no picture of its own. This is the page after ${later.id}.`);
    figure.classList.add('borrowed');
    return figure;
  }
  return step.url && h('figure.page', {}, h('div.address', { title: step.url }, step.url), step.trace && h('p.empty', {}, 'No picture was drawn for this step.'));
}
