import assert from 'node:assert/strict';
import { test } from 'node:test';
import { URL_MATCHER_SOURCE, urlMatcher } from '../worker/url-pattern.js';

// Each pattern, an address that it matches, and one that it does not.
const CASES = [
  ['/api/orders', 'http://app.test/api/orders?page=2', 'http://app.test/api/orders/1'],
  ['api/orders', 'http://app.test/v2/api/orders', 'http://app.test/myapi/orders'],
  ['/api/*', 'http://app.test/api/a.json', 'http://app.test/api/a/b'],
  ['/api/**', 'http://app.test/api/a/b', 'http://app.test/apis'],
  ['/a/**/b', 'http://app.test/a/b', 'http://app.test/ab'],
  ['**/*.{png,jpg}', 'https://cdn.test/x/y.jpg', 'https://cdn.test/x/y.gif'],
  ['/find?q=*', 'http://app.test/find?q=a/b', 'http://app.test/find'],
  ['/find?q=green tea', 'http://app.test/find?q=green+tea', 'http://app.test/find?q=greentea'],
  ['/茶', 'http://app.test/%E8%8C%B6', 'http://app.test/%E8%8C'],
  ['/a.b', 'http://app.test/a.b', 'http://app.test/axb'],
  ['localhost:3000/api', 'http://localhost:3000/api', 'http://localhost:3001/api'],
  ['http://app.test', 'http://app.test/', 'https://app.test/'],
  ['http://app.test/live', 'ws://app.test/live', 'wss://app.test/live'],
  ['*', 'http://app.test/a/b', 'not an address'],
];

for (const [name, matcherOf] of [['in the worker', urlMatcher], ['as source for a page', (0, eval)(URL_MATCHER_SOURCE)]]) {
  test(`URL patterns ${name}`, () => {
    for (const [pattern, matching, other] of CASES) assert.deepEqual([matching, other].map(matcherOf(pattern)), [true, false], pattern);
  });
}
