// The page: its toolbar, its keys, and the loop that follows flowctl's state.

import { fill, h, STATUS_MARKS, switchTheme } from '../../../results/view/js/dom.js';
import { host } from '../../../results/view/js/host.js';
import { listenForKeys, showKeys } from '../../../results/view/js/keys.js';
import { errorBox } from '../../../results/view/js/step.js';
import { runTests, TestList } from './list.js';
import { call, command, fetchFile, mend, notice, sleep } from './server.js';
import { TestView } from './test.js';

/** Changes that come sooner after one another are drawn together. */
const DRAW_MS = 50;
const RETRY_MS = 1000;

Object.assign(STATUS_MARKS, { idle: '', queued: '…', running: '●', paused: '‖' });

/** @type {UIState} */
let state;
/** @type {TestView | undefined} */
let view;
/** The file whose errors are in view, in place of a test. */
let brokenFile = '';

const main = h('main', { tabindex: -1 });
const list = new TestList((test) => {
  brokenFile = '';
  if (view?.test.id !== test.id) fill(main, (view = new TestView(test)).element).scrollTop = 0;
  history.replaceState(null, '', `#${test.id}`);
  void drawMain();
}, (file) => {
  [brokenFile, view] = [file, undefined];
  list.open(0);
  void drawMain();
});

async function drawMain() {
  const problems = state.problems.filter(({ file }) => file && file === brokenFile);
  const test = list.rows.get(list.current)?.test;
  // A test whose file has just been broken is no longer listed.
  const own = view && !test ? state.problems.filter(({ file }) => file === view?.test.file) : problems;
  if (own.length) {
    [brokenFile, view] = [own[0].file, undefined];
    fill(main, h('h2', {}, brokenFile), h('p.aside', {}, 'Its tests are listed again once it is mended and saved.'), own.map(({ text }) => errorBox(text)));
  } else if (test && view) await view.update(test, state).catch(() => {});
  else if (list.tests.length) list.open((list.tests.find(({ file }) => file === brokenFile) ?? list.tests[0]).id);
  else fill(main, h('p.empty', {}, 'Write a flow, and it will be listed here.'));
}

/** @type {(step: ViewStep, kind: 'relocatable' | 'repaintable', label: string, act: (failure: object) => unknown) => Child} */
function mendButton(step, kind, label, act) {
  const index = view?.detail?.steps.indexOf(step) ?? -1;
  const failure = { test: view?.test.id, step: index };
  return view?.detail?.[kind].includes(index) && h('button.action.accept', { onclick: () => act(failure) }, label);
}

host.file = fetchFile;
host.nearMissActions = (step, text) => mendButton(step, 'relocatable', 'Accept', (failure) => mend('locator', { ...failure, text }, `${view?.test.name} now has ${text}.`));
host.baselineActions = (step) => mendButton(step, 'repaintable', 'Accept as the baseline', (failure) => command('baseline', failure, `${view?.test.name} has a new baseline.`));

const failedTests = () => list.tests.filter(({ status }) => status === 'failed');
const runFailed = () => failedTests().length > 0 && runTests(failedTests());
const runShown = () => runTests(list.shown);

/** @type {import('../../../results/view/js/keys.js').Key[]} */
const KEYS = [
  ['r', 'Run this test', () => view && runTests([view.test])],
  ['e', 'Run its file', () => runTests(list.tests.filter(({ file }) => file === view?.test.file))],
  ['a', 'Run all that are listed', runShown],
  ['f', 'Run the failed', runFailed],
  ['x', 'Stop', () => command('stop')],
  ['c', 'Continue', () => view?.resume('continue')],
  ['s', 'Step', () => view?.resume('step')],
  ['g', 'Let the paused test fail', () => view?.resume('give-up')],
  ['i', 'Type a step to try', () => view?.pause && (view.choose(false), view.paused.box.focus())],
  ['j', 'Next test', () => list.move(1)],
  ['k', 'Previous test', () => list.move(-1)],
  ['l', 'Next step', () => view?.timeline.move(1), 'ArrowRight'],
  ['h', 'Previous step', () => view?.timeline.move(-1), 'ArrowLeft'],
  ['z', 'Enlarge the page', () => /** @type {HTMLElement | null} */ (main.querySelector('.enlarge'))?.click()],
  ['/', 'Filter', () => list.search.focus()],
  ['t', 'Light or dark', switchTheme],
  ['?', 'These keys', () => showKeys(KEYS)],
];

/** @param {string} name */
const toggle = (name) => /** @type {HTMLInputElement} */ (h('input', { type: 'checkbox', onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => command(name, { on: target.checked }) }));
const toggles = { watch: toggle('watch'), pauseOnFailure: toggle('pause-on-failure') };
const buttons = {
  all: h('button.action.primary', { onclick: runShown }, '▶ Run all'),
  failed: h('button.action', { onclick: runFailed }, 'Run failed'),
  stop: h('button.action', { onclick: () => command('stop') }, '■ Stop'),
};
const progress = h('p.facts', { role: 'status', 'aria-label': 'Progress' });
const shares = h('div.shares');
const errors = h('div.run-errors', { tabindex: 0, hidden: true });

/** @param {string[]} texts */
function showErrors(texts) {
  if (errors.dataset.shown === texts.join()) return;
  errors.dataset.shown = texts.join();
  fill(errors, texts.map((text) => errorBox(text))).hidden = !texts.length;
}

function drawBanner() {
  const byStatus = Map.groupBy(list.tests, ({ status }) => status);
  /** @param {string} status */
  const count = (status) => byStatus.get(status)?.length ?? 0;
  const left = count('queued') + count('running');
  const paused = list.rows.get(state.paused?.test ?? 0)?.test;
  fill(progress, state.running ? h('span', {}, state.activity ? `${state.activity}…` : `Running: ${left} left`) : h('span', {}, 'Ready'),
    paused && h('button.badge.paused', { onclick: () => list.open(paused.id) }, `Paused in ${paused.name}`));
  fill(shares, ['failed', 'interrupted', 'flaky', 'passed', 'skipped', 'running', 'queued', 'idle'].map((status) => count(status) > 0 && h(`span.${status}`, { style: { 'flex-grow': count(status) } })));
  buttons.failed.toggleAttribute('disabled', !count('failed'));
  buttons.stop.toggleAttribute('disabled', !state.running);
  toggles.watch.checked = state.watch;
  toggles.pauseOnFailure.checked = state.pauseOnFailure;
  showErrors([...state.problems.flatMap(({ file, text }) => (file ? [] : text)), state.trouble].filter(Boolean));
}

async function follow() {
  for (;; await sleep(DRAW_MS)) {
    const before = state;
    try {
      state = await call(`state?after=${before?.revision ?? 0}`);
    } catch {
      showErrors(['flowctl ui has stopped\nStart it again, and open the address that it prints.']);
      await sleep(RETRY_MS);
      continue;
    }
    list.update(state);
    drawBanner();
    if (state.paused && state.paused.id !== before?.paused?.id) list.open(state.paused.test);
    else if (!before && list.rows.has(Number(location.hash.slice(1)))) list.open(Number(location.hash.slice(1)));
    else await drawMain();
  }
}

document.body.append(h('div.report.workbench', {},
  h('header.banner', {}, h('h1', {}, 'flowctl'), Object.values(buttons), progress,
    h('label', { title: 'A save runs the tests that it affects' }, toggles.watch, 'Watch'), h('label', {}, toggles.pauseOnFailure, 'Pause on failure'),
    h('button.quiet', { onclick: () => showKeys(KEYS) }, 'Keys'), h('button.quiet', { onclick: switchTheme }, 'Theme'), shares),
  errors, h('div.panes', {}, list.element, main), notice));
list.search.addEventListener('input', () => fill(buttons.all, list.search.value.trim() ? '▶ Run listed' : '▶ Run all'));
listenForKeys(KEYS, list.search, () => list.focus());
void follow();
