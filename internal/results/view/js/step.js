// One step: its error, page, source, evidence, console and requests.

import { copyButton, h, section, stepStatus } from './dom.js';
import { host } from './host.js';
import { pageAt, visualDiff } from './pictures.js';
import { snapshotsAt } from './snapshot/moments.js';
import { indented, trafficParts } from './traffic.js';

/** @type {(text: string, shownElsewhere?: RegExp) => HTMLElement} Its source line scrolls, so that the caret stays under its place. */
export function errorBox(text, shownElsewhere) {
  const [headline, ...rest] = text.split('\n').filter((line) => !shownElsewhere?.test(line));
  const [, place, message] = /^(.+?:\d+(?::\d+)?): (.*)$/s.exec(headline) ?? [null, '', headline];
  const parts = rest.map((line) => `${line.replace(/^ {2}/, '')}\n`).join('').split(/((?:^ *\d* \|.*\n)+)/m);
  return h('div.error', {}, copyButton(text, 'the error'), h('strong', {}, message), place && h('div.place', {}, place),
    parts.map((part, i) => part && (i % 2 ? h('pre.quoted', { tabindex: 0 }, part) : h('pre', {}, part))));
}

/** @type {(steps: ViewStep[], step: ViewStep) => Child} The step's lines, among those of its neighbours that ran. */
function sourcePart(steps, step) {
  if (!step.source) return null;
  /** @type {Map<number, string>} */
  const lines = new Map();
  for (const other of steps) {
    if (other.source?.file === step.source.file) other.source.lines?.forEach((text, i) => lines.set(other.line + i, text));
  }
  const end = step.line + (step.source.lines?.length ?? 0);
  const numbers = [...lines.keys()].filter((n) => n >= step.line - 5 && n < end + 3).sort((a, b) => a - b);
  /** @param {number} n */
  const row = (n) => h(n >= step.line && n < end ? `div.own.${stepStatus(step)}` : 'div', {}, h('span.number', {}, String(n)), lines.get(n));
  return section(['Source', h('span.aside', {}, step.source.file)], h('div.source', { tabindex: 0 }, numbers.map(row)));
}

/** @type {(title: string, lines?: Child[], kind?: string) => Child} */
export function listPart(title, lines = [], kind = 'lines') {
  return lines.length > 0 && section(title, h(`ul.${kind}`, { 'aria-label': title }, lines.map((line) => h('li', {}, line))));
}

/** @param {ViewStep} step */
export function nearMisses(step) {
  return listPart('Near misses', step.evidence?.near_misses?.map(({ element, locator }) => [
    host.nearMissActions(step, locator), copyButton(locator, 'the locator'), h('code', {}, locator), h('div.aside', {}, element),
  ]));
}

/** @param {ViewEvidence} evidence */
function evidenceParts(evidence = {}) {
  return [
    listPart('Earlier steps', evidence.notes, 'lines.notes'),
    listPart('Open dialogs', evidence.dialogs),
    listPart('What the wait saw', evidence.log),
    listPart('Console errors', evidence.console, 'lines.bad'),
    listPart('Failed requests', evidence.requests, 'lines.bad'),
    evidence.dom && section('Around the target', h('pre.outline', { tabindex: 0 }, evidence.dom)),
  ];
}

/** @type {(steps: ViewStep[], index: number) => Child} */
export function stepView(steps, index) {
  const step = steps[index];
  const compared = step.pictures.actual || step.pictures.expected;
  const snapshots = snapshotsAt(steps, index);
  return [
    h('h3', {}, h('span.aside', {}, step.id), ' ', h('b', {}, step.do), ' ', step.params),
    step.error && errorBox(step.error, step.evidence?.near_misses && /^ *near miss: /),
    step.skipped && h('p.aside', {}, 'Skipped: its condition was false.'),
    listPart('Doubts', step.doubts, 'lines.notes'),
    listPart('Warnings', step.warnings, 'lines.notes'),
    nearMisses(step),
    compared && visualDiff(step),
    h(snapshots ? 'div.columns.with-snapshots' : 'div.columns', {},
      h('div', {}, snapshots || pageAt(steps, index), sourcePart(steps, step)),
      h('div', {}, evidenceParts(step.evidence),
        listPart('Saved', Object.entries(step.trace?.saved ?? {}).map(([name, text]) => [h('b', {}, name), ' ', indented(text)]), 'lines.saved'),
        listPart('Saved files', step.attachments))),
    trafficParts(steps, index),
  ];
}
