import assert from 'node:assert/strict';
import { test } from 'node:test';

// Node.js 20 has none.
globalThis.navigator ??= { userAgent: '' };
const { Tab } = await import('../worker/tab.js');

const url = 'http://app.test/next';
const asked = ['onNavigationAsked', { frameId: 'top', url, inPlace: true }];
const started = ['onNavigationStart', { frameId: 'top', url, documentId: 'next' }];

function hasStarted(...events) {
  const tab = new Tab({ frameIds: new Set(), hear() {} }, { id: 'top' }, 1);
  for (const event of events) tab.hear(...event);
  return tab.main.pending.started;
}

test('a navigation has started, whether the page or the browser tells of it first', () => {
  assert.equal(hasStarted(asked, started), true);
  assert.equal(hasStarted(started, asked), true);
});

test('asking for the same address again is a navigation of its own', () => {
  assert.equal(hasStarted(asked, started, asked), false);
  assert.equal(hasStarted(started, asked, asked), false);
});
