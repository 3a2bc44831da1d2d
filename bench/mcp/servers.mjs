// Starts flowctl and the demo app, and connects the official MCP client.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const ROOT = resolve(import.meta.dirname, '../..');

export const FLOWCTL = resolve(process.env.FLOWCTL ?? join(ROOT, 'bin/flowctl'));

/** A folder that is removed when the process ends. */
export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), 'mcp-'));
  process.on('exit', () => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Runs a program that prints its URL on stderr. */
export async function serve(command, args, options) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'inherit', 'pipe'] });
  process.on('exit', () => child.kill());
  let said = '';
  const url = await new Promise((found, fail) => {
    child.stderr.on('data', (data) => {
      said += data;
      const match = /(http:\/\/\S+)\n/.exec(said);
      if (match) found(match[1]);
    });
    child.on('error', fail).on('exit', () => fail(new Error(`${command} ended: ${said}`)));
  });
  return { url, stop: () => child.kill() && once(child, 'exit') };
}

export function startDemoApp() {
  const program = join(scratch(), 'stockroom');
  execFileSync('go', ['build', '-o', program, './examples/demo/cmd/stockroom'], { cwd: ROOT });
  return serve(program, ['-addr', '127.0.0.1:0']);
}

export function stdio(command, args, cwd) {
  return new StdioClientTransport({ command, args, cwd, env: process.env, stderr: 'ignore' });
}

export async function connect(transport) {
  const client = new Client({ name: 'flowctl-bench', version: '1' });
  await client.connect(transport);
  return client;
}

export function textOf(reply) {
  return reply.content.map((part) => part.text ?? '').join('\n');
}
