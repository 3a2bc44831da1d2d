// Compares flowctl mcp with @playwright/mcp. Usage: node bench.mjs [--rounds N] [--browser PATH]

import { execFileSync } from 'node:child_process';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { exploreWithFlowctl, exploreWithPlaywright, replayWithFlowctl, replayWithPlaywright } from './scenario.mjs';
import { connect, FLOWCTL, scratch, startDemoApp, stdio, textOf } from './servers.mjs';

const BIG_PAGE_ROWS = 2000;
const PINGS = 200;
const SNAPSHOTS = 9;
const CLICKS = 21;

const { values: options } = parseArgs({ options: { rounds: { type: 'string', default: '5' }, browser: { type: 'string' } } });
const browser = options.browser ?? execFileSync('sh', ['-c', 'command -v chromium || command -v google-chrome'], { encoding: 'utf8' }).trim();

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Does some work with a client, and returns what it cost. A call that fails ends the benchmark. */
async function measure(client, work) {
  const cost = { ms: 0, calls: 0, 'request bytes': 0, 'reply bytes': 0 };
  const count = (text) => {
    cost['reply bytes'] += Buffer.byteLength(text);
    return text;
  };
  const began = performance.now();
  await work(async (name, args) => {
    const reply = await client.callTool({ name, arguments: args });
    if (reply.isError) throw new Error(`${name} ${JSON.stringify(args)}: ${textOf(reply)}`);
    cost.calls++;
    cost['request bytes'] += Buffer.byteLength(JSON.stringify(args));
    return count(textOf(reply));
  }, count);
  return { ...cost, ms: performance.now() - began };
}

const samples = {};
const definitions = {};
const note = (name, cost) => (samples[name] ??= []).push(cost);

async function repeat(name, times, client, work) {
  for (let i = 0; i < times; i++) note(name, await measure(client, work));
}

/** Each round has a new server, whose browser is started before the clock is. */
async function withServer(name, command, args, use) {
  const cwd = scratch();
  const client = await connect(stdio(command, args, cwd));
  try {
    definitions[name] = { bytes: Buffer.byteLength(JSON.stringify((await client.listTools()).tools)) };
    await use(client, cwd);
  } finally {
    await client.close();
  }
}

/** The HTTP route runs the same command without effects. */
async function clicks(client, port, page, locator) {
  const [{ id }] = JSON.parse(textOf(await client.callTool({ name: 'list_pages', arguments: {} })));
  const overHttp = (command) => async (_, count) => {
    const reply = await fetch(`http://127.0.0.1:${port}/call/${id}`, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(command) });
    if (!JSON.parse(count(await reply.text())).ok) throw new Error(`${command.action} failed over HTTP`);
  };
  for (let i = 0; i < CLICKS; i++) {
    note(`flowctl: quiet click on ${page}`, await measure(client, (call) => call('page_call', { action: 'click', ...locator })));
    note(`flowctl: the same without effects, on ${page}`, await measure(client, overHttp({ action: 'click', ...locator })));
  }
}

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

async function flowctlRound(base, bigPage) {
  const port = await freePort();
  return withServer('flowctl', FLOWCTL, ['mcp', '--port', String(port), '--browser', browser], async (client) => {
    await measure(client, (call) => call('page_call', { action: 'ping' }));
    note('flowctl: explore', await measure(client, (call) => exploreWithFlowctl(call, base)));
    await measure(client, async (call) => call('flow', { op: 'save', yaml: await call('flow', { op: 'export', name: 'scenario' }) }));
    note('flowctl: replay', await measure(client, replayWithFlowctl));
    await repeat('flowctl: ping', PINGS, client, (call) => call('page_call', { action: 'ping' }));
    await clicks(client, port, 'the demo app', { selector: 'h1' });
    await measure(client, (call) => call('page_call', { action: 'nav', url: bigPage }));
    await repeat('flowctl: snapshot of 10,000 elements', SNAPSHOTS, client, (call) => call('page_snapshot', {}));
    await clicks(client, port, '10,000 elements', { selector: 'li:first-child button' });
  });
}

function playwrightRound(base, bigPage) {
  const args = [join(import.meta.dirname, 'node_modules/@playwright/mcp/cli.js'), '--headless', '--isolated', '--executable-path', browser];
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return withServer('@playwright/mcp', process.execPath, args, async (client, cwd) => {
    const start = (call) => call('browser_navigate', { url: 'about:blank' });
    await measure(client, start);
    note('@playwright/mcp: explore', await measure(client, (call, count) => exploreWithPlaywright(call, base, { cwd, count })));
    await measure(client, (call) => call('browser_close', {}).then(() => start(call)));
    note('@playwright/mcp: replay as one script', await measure(client, (call) => replayWithPlaywright(call, base)));
    await measure(client, (call) => call('browser_navigate', { url: bigPage }));
    note('@playwright/mcp: snapshot of 10,000 elements', await measure(client, (call) => call('browser_snapshot', {})));
  });
}

const rows = Array.from({ length: BIG_PAGE_ROWS }, (_, i) => `<li><b>Item ${i}</b> <i>in stock</i> <a href="/${i}">Details</a> <button>Order ${i}</button></li>`);
const big = createServer((_request, response) => response.end(`<!doctype html><title>Stock</title><ul>${rows.join('')}</ul>`));
await new Promise((listening) => big.listen(0, '127.0.0.1', listening));
const app = await startDemoApp();
try {
  for (let round = 0; round < Number(options.rounds); round++) {
    for (const play of round % 2 ? [playwrightRound, flowctlRound] : [flowctlRound, playwrightRound]) await play(app.url, `http://127.0.0.1:${big.address().port}/`);
  }
} finally {
  big.close();
  await app.stop();
}

const medians = Object.fromEntries(Object.entries(samples).map(([name, costs]) => [
  name, Object.fromEntries(Object.keys(costs[0]).map((key) => [key, Number(median(costs.map((cost) => cost[key])).toFixed(1))])),
]));
console.log(`Medians of ${options.rounds} rounds, both on ${browser}`);
console.table(medians);
const share = medians['@playwright/mcp: explore']['reply bytes'] / medians['flowctl: replay']['reply bytes'];
console.log(`A flowctl replay takes 1/${Math.floor(share)} of the reply bytes of @playwright/mcp doing the steps call by call.\nTool definitions:`);
console.table(definitions);
