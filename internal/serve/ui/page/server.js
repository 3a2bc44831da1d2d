// Calls to flowctl.

import { fill, h } from '../../../results/view/js/dom.js';

const headers = { Authorization: `Bearer ${new URLSearchParams(location.search).get('token')}` };
const NOTICE_MS = 12000;

/** What a command has done, or why it was refused. */
export const notice = h('div.notice', { role: 'alert' });
let noticeTimer = 0;

/** @type {(text: string, kind?: string, action?: Child) => void} */
export function tell(text, kind = 'passed', action) {
  clearTimeout(noticeTimer);
  fill(notice, text && h(`div.${kind}`, {}, h('pre', {}, text), action));
  noticeTimer = setTimeout(() => fill(notice), NOTICE_MS);
}

/** @type {(path: string, body?: object) => Promise<any>} With a body it is a command. */
export async function call(path, body) {
  const reply = await fetch(`/${path}`, { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) });
  const value = await reply.json();
  if (!reply.ok) throw new Error(value.error);
  return value;
}

/** @type {(name: string, body?: object, done?: string) => Promise<void>} A refusal is shown. */
export function command(name, body = {}, done = '') {
  return call(name, body).then(() => tell(done), (error) => tell(error.message, 'failed'));
}

/** @type {(name: string, body: object, done: string) => Promise<void>} A command that changes a flow file. */
export function mend(name, body, done) {
  const undo = h('button.action', { onclick: () => command('undo', {}, 'The file is as it was.') }, 'Undo');
  return call(name, body).then(() => tell(done, 'passed', undo), (error) => tell(error.message, 'failed'));
}

/** @param {number} number */
export async function fetchFile(number) {
  return (await fetch(`/files/${number}`, { headers })).text();
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
