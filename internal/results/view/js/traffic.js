// The console, the requests and the socket messages of traced steps.

import { byteSize, choices, copyButton, duration, fill, h, section } from './dom.js';

/** @param {ViewRequest} request */
function requestFailed(request) {
  return Boolean(request.error) || (request.status ?? 0) >= 400;
}

/** @param {ViewStep} step How many errors the page logged and how many of its requests failed. */
export function troubles({ trace }) {
  return (trace?.console ?? []).filter((line) => line.level === 'error').length + (trace?.requests ?? []).filter(requestFailed).length;
}

/** @type {(title: string, headings: string[], rows: HTMLElement[]) => HTMLElement} */
function table(title, headings, rows) {
  return section([title, h('span.aside', {}, String(rows.length))], rows.length > 0
    && h('div.table', { tabindex: 0 }, h('table', { 'aria-label': title }, h('thead', {}, h('tr', {}, headings.map((name) => h('th', {}, name)))), h('tbody', {}, rows))));
}

/** @param {ViewStep[]} steps */
function consoleTable(steps) {
  return table('Console', ['Step', 'Level', 'Message'], steps.flatMap((step) => (step.trace?.console ?? []).map(({ level, text }) =>
    h({ error: 'tr.bad', warning: 'tr.odd' }[level] ?? 'tr', {}, h('td', {}, step.id), h('td', {}, level), h('td.wide', {}, text)))));
}

/** @param {string} text JSON is indented, and keeps its long numbers. */
export function indented(text) {
  try {
    return JSON.stringify(JSON.parse(text, (_, value, /** @type {{source?: string}} */ { source } = {}) => (typeof value === 'number' ? /** @type {any} */ (JSON).rawJSON(source) : value)), null, 2);
  } catch {
    return text;
  }
}

/** @type {(title: string, message?: ViewMessage) => Child} */
function side(title, message) {
  const { headers = {}, body } = message ?? {};
  return message && h('div', {}, h('h5', {}, title),
    body && h('pre.body', { 'aria-label': `${title} body`, role: 'group' }, copyButton(body, `the ${title.toLowerCase()} body`), indented(body)),
    h('dl.headers', {}, Object.entries(headers).map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)])));
}

/** @type {(step: ViewStep, request: ViewRequest) => HTMLElement} */
function requestRow(step, request) {
  const details = h('tr.exchange');
  const toggle = () => {
    const opens = !details.isConnected;
    address.setAttribute('aria-expanded', String(opens));
    if (opens) row.after(fill(details, h('td', { colspan: 7 }, h('div.sides', {}, side('Request', request.sent), side('Response', request.received)))));
    else details.remove();
  };
  const address = request.sent ? h('button', { 'aria-expanded': false, onclick: toggle }, request.url) : h('span', {}, request.url);
  const row = h(requestFailed(request) ? 'tr.bad' : 'tr', {},
    h('td', {}, step.id), h('td', {}, String(request.status ?? (request.error ? 'failed' : 'open'))), h('td', {}, request.method),
    h('td.wide', {}, address, request.error && ` (${request.error})`), h('td', {}, request.type),
    h('td', {}, request.bytes && byteSize(request.bytes)), h('td', {}, request.ms && duration(request.ms)));
  return row;
}

/** @param {ViewStep[]} steps */
function networkTable(steps) {
  return table('Network', ['Step', 'Status', 'Method', 'URL', 'Type', 'Size', 'Time'], steps.flatMap((step) => (step.trace?.requests ?? []).map((request) => requestRow(step, request))));
}

/** @param {ViewStep[]} steps */
function socketTable(steps) {
  const rows = steps.flatMap((step) => (step.trace?.messages ?? []).map(({ url, way, text }) => h('tr', {}, h('td', {}, step.id), h('td', {}, way), h('td.wide', {}, text), h('td', {}, url))));
  return rows.length > 0 && table('WebSocket messages', ['Step', 'Way', 'Message', 'Socket'], rows);
}

/** Lasts from step to step. */
let traceScope = 0;

/** @type {(steps: ViewStep[], index: number) => Child} */
export function trafficParts(steps, index) {
  if (!steps.some((step) => step.trace)) return null;
  const tables = h('div');
  const scopes = [[steps[index]], steps];
  return h('div.trace', {}, choices('Console and network of', ['This step', 'All steps'], traceScope, (scope) => {
    traceScope = scope;
    const omitted = scopes[scope].reduce((sum, step) => sum + (step.trace?.omitted ?? 0), 0);
    fill(tables, [consoleTable, networkTable, socketTable].map((part) => part(scopes[scope])), omitted > 0 && h('p.aside', {}, `${omitted} more lines, requests and messages were not kept.`));
  }), tables);
}
