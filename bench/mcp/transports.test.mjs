// The official TypeScript client against the real binary and browser, over each transport.

import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { after, test } from 'node:test';

import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

import { connect, FLOWCTL, scratch, serve, stdio, textOf } from './servers.mjs';

const app = createServer((_request, response) => response.end('<!doctype html><button onclick="this.after(`Saved`)">Save</button>'));
await new Promise((listening) => app.listen(0, '127.0.0.1', listening));
const url = `http://127.0.0.1:${app.address().port}/`;
const broker = await serve(FLOWCTL, ['serve', '--port', '0'], { cwd: scratch(), env: { ...process.env, BRIDGE_TOKEN: 'sesame' } });
after(() => {
  app.close();
  return broker.stop();
});

const TRANSPORTS = {
  stdio: () => stdio(FLOWCTL, ['mcp', '--port', '0'], scratch()),
  'Streamable HTTP': () => new StreamableHTTPClientTransport(new URL(`${broker.url}/mcp`), { requestInit: { headers: { Authorization: 'Bearer sesame' } } }),
  SSE: () => new SSEClientTransport(new URL(`${broker.url}/sse?token=sesame`)),
};

for (const [name, transport] of Object.entries(TRANSPORTS)) {
  test(name, { timeout: 120000 }, async (t) => {
    const client = await connect(transport());
    t.after(() => client.close());
    const call = (tool, args, options) => client.callTool({ name: tool, arguments: args }, undefined, options);
    assert.equal((await client.listTools()).tools.length, 6);

    await call('page_call', { action: 'nav', url });
    const bid = Number(/\[(\d+)\] <button> Save/.exec(textOf(await call('page_snapshot', {})))[1]);
    assert.match(textOf(await call('page_call', { action: 'click', bid, expect: { text: 'Saved' } })), /"ok":true/);
    assert.equal((await call('page_call', { action: 'screenshot' })).content[1].mimeType, 'image/png');
    assert.equal((await call('page_call', { action: 'clik' })).isError, true);

    await call('flow', { op: 'save', name: 'save', yaml: textOf(await call('flow', { op: 'export' })) });
    assert.match(textOf(await call('flow', { op: 'run', name: 'save' })), /"status":"passed"/);

    // The page answers again only if the cancellation has reached the run.
    const page = JSON.parse(textOf(await call('list_pages', {})))[0].id;
    const giveUp = new AbortController();
    const yaml = 'steps: [{do: ping}, {do: wait, ms: 600000}]';
    await assert.rejects(call('flow', { op: 'run', page, yaml }, { signal: giveUp.signal, onprogress: () => giveUp.abort() }));
    assert.ok(giveUp.signal.aborted);
    assert.match(textOf(await call('page_call', { action: 'tab_close' })), /"ok":true/);
  });
}

test('a flow that outlasts the default timeout', { timeout: 120000, skip: !process.env.SLOW && 'it takes 70 s: set SLOW=1' }, async (t) => {
  const client = await connect(TRANSPORTS.stdio());
  t.after(() => client.close());
  const flow = async (args) => JSON.parse(textOf(await client.callTool({ name: 'flow', arguments: args })));
  const first = await flow({ op: 'run', yaml: `steps: [{do: nav, url: "${url}"}, {do: wait, ms: 70000}, {do: click, text: Save, expect: {text: Saved}}]` });
  assert.equal(first.status, 'running');
  assert.equal((await flow(JSON.parse(first.poll.replace('flow ', '')))).status, 'passed');
});
