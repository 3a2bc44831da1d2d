// One step: its error, picture, source, evidence, console and requests.

function errorBox(text) {
  const [headline, ...rest] = text.split('\n');
  const [, place, message] = /^(.+?:\d+(?::\d+)?): (.*)$/s.exec(headline) ?? [null, '', headline];
  return h('div.error', {}, copyButton(text, 'the error'), h('strong', {}, message), place && h('div.place', {}, place),
    rest.length > 0 && h('pre', {}, rest.map((line) => line.replace(/^ {2}/, '')).join('\n')));
}

/** The step's lines, among those of its neighbours that ran. */
function sourcePart(steps, step) {
  if (!step.source) return null;
  const lines = new Map();
  for (const other of steps) {
    if (other.source?.file === step.source.file) other.source.lines?.forEach((text, i) => lines.set(other.line + i, text));
  }
  const end = step.line + (step.source.lines?.length ?? 0);
  const numbers = [...lines.keys()].filter((n) => n >= step.line - 5 && n < end + 3).sort((a, b) => a - b);
  const row = (n) => h(n >= step.line && n < end ? `div.own.${stepStatus(step)}` : 'div', {}, h('span.number', {}, String(n)), lines.get(n));
  return section(['Source', h('span.aside', {}, step.source.file)], h('div.source', { tabindex: 0 }, numbers.map(row)));
}

function listPart(title, lines, kind = 'lines') {
  return lines?.length > 0 && section(title, h(`ul.${kind}`, {}, lines.map((line) => h('li', {}, line))));
}

function evidenceParts(evidence = {}) {
  const misses = evidence.near_misses?.map(({ element, locator }) => [copyButton(locator, 'the locator'), h('code', {}, locator), h('div.aside', {}, element)]);
  return [
    listPart('Earlier steps', evidence.notes, 'lines.notes'),
    listPart('Near misses', misses),
    listPart('Open dialogs', evidence.dialogs),
    listPart('What the wait saw', evidence.log),
    listPart('Console errors', evidence.console, 'lines.bad'),
    listPart('Failed requests', evidence.requests, 'lines.bad'),
    evidence.dom && section('Around the target', h('pre.outline', { tabindex: 0 }, evidence.dom)),
  ];
}

function requestFailed(request) {
  return Boolean(request.error) || request.status >= 400;
}

/** How many errors the page logged and how many of its requests failed. */
function troubles({ trace }) {
  return (trace?.console ?? []).filter((line) => line.level === 'error').length + (trace?.requests ?? []).filter(requestFailed).length;
}

function table(headings, rows) {
  return h('div.table', { tabindex: 0 }, h('table', {}, h('thead', {}, h('tr', {}, headings.map((name) => h('th', {}, name)))), h('tbody', {}, rows)));
}

function consoleTable(steps) {
  const rows = steps.flatMap((step) => (step.trace?.console ?? []).map(({ level, text }) =>
    h({ error: 'tr.bad', warning: 'tr.odd' }[level] ?? 'tr', {}, h('td', {}, step.id), h('td', {}, level), h('td.wide', {}, text))));
  return section(['Console', h('span.aside', {}, String(rows.length))], rows.length > 0 && table(['Step', 'Level', 'Message'], rows));
}

function networkTable(steps) {
  const rows = steps.flatMap((step) => (step.trace?.requests ?? []).map((request) => h(requestFailed(request) ? 'tr.bad' : 'tr', {},
    h('td', {}, step.id), h('td', {}, String(request.status ?? (request.error ? 'failed' : 'open'))), h('td', {}, request.method),
    h('td.wide', {}, request.url, request.error && ` (${request.error})`), h('td', {}, request.type),
    h('td', {}, request.bytes && byteSize(request.bytes)), h('td', {}, request.ms && duration(request.ms)))));
  return section(['Network', h('span.aside', {}, String(rows.length))], rows.length > 0 && table(['Step', 'Status', 'Method', 'URL', 'Type', 'Size', 'Time'], rows));
}

/** Lasts from step to step. */
let traceScope = 0;

function traceParts(steps, index) {
  if (!steps.some((step) => step.trace)) return null;
  const tables = h('div');
  const scopes = [[steps[index]], steps];
  return h('div.trace', {}, choices('Console and network of', ['This step', 'All steps'], traceScope, (scope) => {
    traceScope = scope;
    const omitted = scopes[scope].reduce((sum, step) => sum + (step.trace?.omitted ?? 0), 0);
    fill(tables, consoleTable(scopes[scope]), networkTable(scopes[scope]), omitted > 0 && h('p.aside', {}, `${omitted} more lines and requests were not kept.`));
  }), tables);
}

function stepView(steps, index) {
  const step = steps[index];
  const compared = step.pictures.actual || step.pictures.expected;
  return [
    h('h3', {}, h('span.aside', {}, step.id), ' ', h('b', {}, step.do), ' ', step.params),
    step.error && errorBox(step.error),
    step.skipped && h('p.aside', {}, 'Skipped: its condition was false.'),
    listPart('Doubts', step.doubts, 'lines.notes'),
    listPart('Warnings', step.warnings, 'lines.notes'),
    compared && visualDiff(step.pictures),
    h('div.columns', {},
      h('div', {}, pageAt(steps, index), sourcePart(steps, step)),
      h('div', {}, evidenceParts(step.evidence), listPart('Saved files', step.attachments))),
    traceParts(steps, index),
  ];
}
