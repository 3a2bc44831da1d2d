import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsOf } from '../worker/capabilities.js';
import { claimsOf, holdsWhenAbsent, wording } from '../worker/claims.js';

const claim = (key, want, { negated = false, condition = false } = {}) => claimsOf([{ key, want, negated, check: 0 }], condition)[0];

test('a claim is negative if a page that is still loading could satisfy it', () => {
  const negative = [['no_text', 'a'], ['count', 2], ['visible', false], ['value', ''], ['js', 'x'], ['text_is', ['a']], ['attr', ['id', null]]];
  negative.push(['aria', {}], ['accessible', true], ['loaded', true], ['class', ['a']], ['request', { count: 1 }]);
  const positive = [['text_contains', ['a']], ['request', { url: '/a' }], ['text', 'a'], ['visible', true], ['text_is', 'a'], ['attr', ['id', 'a']]];
  for (const [key, want] of negative) assert.ok(claim(key, want).negative, key);
  for (const [key, want] of positive) assert.deepEqual([claim(key, want).negative, claim(key, want, { negated: true }).negative], [false, true], key);
});

test('only absence holds of an element that is not there', () => {
  assert.ok([claim('visible', false), claim('count', 0)].every(holdsWhenAbsent));
  assert.ok(![claim('checked', false), claim('count', 1), claim('count', 0, { negated: true }), claim('visible', true, { negated: true })].some(holdsWhenAbsent));
  assert.ok(holdsWhenAbsent(claim('visible', true, { negated: true, condition: true })));
});

test('the wording turns with a negation', () => {
  const both = (key, want) => [false, true].map((negated) => wording(claim(key, want, { negated })));
  assert.deepEqual(both('no_text', 'Error'), ['the page not to show "Error"', 'the page to show "Error"']);
  assert.deepEqual(both('visible', false), ['it not to be visible', 'it to be visible']);
  assert.deepEqual(both('loaded', false), ['the page not to have loaded', 'the page to have loaded']);
  assert.deepEqual(both('websocket', { sent: 'a' }), ['a socket to carry {"sent":"a"}', 'a socket not to carry {"sent":"a"}']);
  assert.deepEqual(both('attr', ['id', null]), ['it not to have the attribute id', 'it to have the attribute id']);
});

test('a command needs what its action, its keys and its claims need', () => {
  const needs = (action, args) => needsOf(action, args).map(({ capability, what }) => `${what}: ${capability}`);
  assert.deepEqual(needs('route', {}), ['route: intercept']);
  assert.deepEqual([needs('nav', { wait_until: 'idle' }), needs('nav', { wait_until: 'load' })], [['wait_until: idle: requests'], []]);
  assert.deepEqual(needs('condition', { claims: [claim('console', 'a', { negated: true }), claim('text', 'a')] }), ['expecting a console: console']);
  assert.deepEqual(needs('configure', { faults: ['http_5xx'] }), ['watching for http_5xx: requests']);
});
