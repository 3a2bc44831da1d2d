// The page: the run's summary, the keyboard, and the address of the open test.

import { duration, fill, h, switchTheme } from '../../internal/results/view/js/dom.js';
import { host } from '../../internal/results/view/js/host.js';
import { listenForKeys, showKeys } from '../../internal/results/view/js/keys.js';
import { errorBox } from '../../internal/results/view/js/step.js';
import { STATUSES, TestList } from './list.js';
import { DOUBTED, readBlock, readFile } from './result.js';
import { TestView } from './test.js';

/** @typedef {import('./result.js').Entry} Entry */

host.file = readFile;

/** @type {{tests: Entry[], errors?: string[], started: string, ms: number, browser: string, seed: number, shard?: {index: number, total: number}}} */
const run = readBlock('run');
run.tests.forEach((test, index) => (test.index = index));

const main = h('main', { tabindex: -1 });
const back = h('button.back', { onclick: showList }, '‹ All tests');
/** @type {Entry | undefined} */
let openTest;
/** @type {TestView | undefined} */
let view;

const list = new TestList(run.tests, (test, chosen) => {
  if (test !== openTest) {
    view = new TestView(test);
    fill(main, back, view.element).scrollTop = 0;
    if (openTest) rememberInAddress(test);
    openTest = test;
  }
  // A narrow window shows either the list or the test.
  if (!chosen) return;
  document.body.classList.add('reading');
  view?.markCurrent();
  if (!list.element.offsetParent) main.focus();
});

function showList() {
  document.body.classList.remove('reading');
  /** @type {HTMLElement | null} */ (list.rows.querySelector('[aria-current]'))?.focus();
}

/** @param {Entry} test */
function rememberInAddress(test) {
  try {
    history.replaceState(null, '', `#${test.index + 1}`);
  } catch {
    // A sandboxed frame has no history.
  }
}

function testInAddress() {
  return run.tests[Number(location.hash.slice(1)) - 1];
}

function focusFilter() {
  document.body.classList.remove('reading');
  list.search.select();
  list.search.focus();
}

/** @type {import('../../internal/results/view/js/keys.js').Key[]} */
const KEYS = [
  ['j', 'Next test', () => list.move(1)],
  ['k', 'Previous test', () => list.move(-1)],
  ['l', 'Next step', () => view?.timeline.move(1), 'ArrowRight'],
  ['h', 'Previous step', () => view?.timeline.move(-1), 'ArrowLeft'],
  ['z', 'Enlarge the page', () => /** @type {HTMLElement | null} */ (main.querySelector('.zoom, .enlarge'))?.click()],
  ['/', 'Filter', focusFilter],
  ['t', 'Light or dark', switchTheme],
  ['?', 'These keys', () => showKeys(KEYS)],
];

function banner() {
  const bad = list.count('failed') + list.count('interrupted') + (run.errors?.length ?? 0) > 0;
  const facts = [
    new Date(run.started).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
    duration(run.ms), run.browser, run.shard && `shard ${run.shard.index}/${run.shard.total}`, `seed ${run.seed}`,
  ];
  return h('header.banner', {},
    h('h1', {}, 'flowctl', h(bad ? 'span.badge.failed' : 'span.badge.passed', {}, bad ? 'run failed' : 'run passed'),
      list.count(DOUBTED) > 0 && h('span.badge.odd', {}, `${list.count(DOUBTED)} ${DOUBTED}`)),
    h('p.facts', {}, facts.map((fact) => fact && h('span', {}, fact))),
    h('button.quiet.for-keyboards', { onclick: () => showKeys(KEYS) }, 'Keys'),
    h('button.quiet', { onclick: switchTheme }, 'Theme'),
    h('div.shares', {}, STATUSES.map((status) => list.count(status) > 0 && h(`span.${status}`, { style: { 'flex-grow': list.count(status) } }))));
}

document.getElementById('plain')?.replaceWith(h('div.report', {},
  banner(),
  run.errors && h('div.run-errors', { tabindex: 0 }, run.errors.map((text) => errorBox(text))),
  run.tests.length > 0 ? h('div.panes', {}, list.element, main) : h('p.empty', {}, 'No tests ran.')));
listenForKeys(KEYS, list.search, showList);
addEventListener('hashchange', () => testInAddress() && list.open(testInAddress(), true));
if (run.tests.length) list.open(testInAddress() ?? list.shown[0], Boolean(testInAddress()));
