// The page: the run's summary, the keyboard, and the address of the open test.

const run = readBlock('run');
run.tests.forEach((test, index) => (test.index = index));

const main = h('main', { tabindex: -1 });
const back = h('button.back', { onclick: showList }, '‹ All tests');
let openTest;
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
  view.markCurrent();
  if (!list.element.offsetParent) main.focus();
});

function showList() {
  document.body.classList.remove('reading');
  list.rows.querySelector('[aria-current]')?.focus();
}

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

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
}

function focusFilter() {
  document.body.classList.remove('reading');
  list.search.select();
  list.search.focus();
}

const KEYS = [
  ['j', 'Next test', () => list.move(1)],
  ['k', 'Previous test', () => list.move(-1)],
  ['l', 'Next step', () => view?.move(1), 'ArrowRight'],
  ['h', 'Previous step', () => view?.move(-1), 'ArrowLeft'],
  ['z', 'Enlarge the picture', () => main.querySelector('.zoom')?.click()],
  ['/', 'Filter', focusFilter],
  ['t', 'Light or dark', switchTheme],
  ['?', 'These keys', showKeys],
];

function showKeys() {
  const arrow = { ArrowRight: '→', ArrowLeft: '←' };
  showDialog('keys', 'Keys', h('h2', {}, 'Keys'),
    h('dl', {}, KEYS.map(([key, meaning, , other]) => [h('dt', {}, h('kbd', {}, key), other && h('kbd', {}, arrow[other])), h('dd', {}, meaning)])));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog')) return;
  const inFilter = event.target === list.search;
  if (inFilter ? event.key === 'Enter' || event.key === 'ArrowDown' : event.key === 'Escape') {
    event.preventDefault();
    showList();
  }
  const scrollsSideways = event.key.startsWith('Arrow') && event.target.matches('input, .source, .outline, .table');
  const action = !inFilter && !scrollsSideways && KEYS.find(([key, , , other]) => event.key === key || event.key === other)?.[2];
  if (!action) return;
  event.preventDefault();
  action();
}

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
    h('button.quiet.for-keyboards', { onclick: showKeys }, 'Keys'),
    h('button.quiet', { onclick: switchTheme }, 'Theme'),
    h('div.shares', {}, STATUSES.map((status) => list.count(status) > 0 && h(`span.${status}`, { style: { 'flex-grow': list.count(status) } }))));
}

document.getElementById('plain').replaceWith(h('div.report', {},
  banner(),
  run.errors && h('div.run-errors', { tabindex: 0 }, run.errors.map(errorBox)),
  run.tests.length > 0 ? h('div.panes', {}, list.element, main) : h('p.empty', {}, 'No tests ran.')));
document.addEventListener('keydown', onKey);
addEventListener('hashchange', () => testInAddress() && list.open(testInAddress(), true));
if (run.tests.length) list.open(testInAddress() ?? list.shown[0], Boolean(testInAddress()));
