import assert from 'node:assert/strict';
import { test } from 'node:test';

import { popupsStarted } from '../worker/aftermath.js';

test('a popup has not started until it is among the tabs and its request has been heard', () => {
  const popup = { moves: 0, main: { pending: { documentId: 'new' } } };
  const session = { window: { tabsAnnounced: 2 }, tabsOpened: 1, tabs: [{ moves: 1, main: {} }], joining: new Set(), requests: { open: new Map() } };
  assert.equal(popupsStarted(session), false);
  session.tabsOpened++;
  session.joining.add(popup);
  assert.equal(popupsStarted(session), false);
  session.joining.delete(popup);
  session.tabs.push(popup);
  assert.equal(popupsStarted(session), false);
  session.requests.open.set('new', {});
  assert.equal(popupsStarted(session), true);
});
