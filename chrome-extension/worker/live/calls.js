// API calls as they are shown: in a list, in full, and as a curl line.

import { redaction } from '../../page/live/redact.js';
import { shorten } from '../problems.js';

const LISTED_URL_CHARS = 300;
/** curl works these out by itself. */
const UNSENT_HEADERS = /^(host|connection|content-length|accept-encoding|priority|sec-.*)$/;

/**
 * @template {ApiCall} T
 * @param {T} call
 * @returns {T}
 */
export function redactCall(call) {
  /** @param {Record<string, string>} headers */
  const masked = (headers) => Object.fromEntries(Object.entries(headers).map(([name, value]) => (
    [name, name.startsWith('access-control-') ? value : redaction.field(name, value)])));
  return {
    ...call,
    url: redaction.secrets(call.url),
    requestHeaders: masked(call.requestHeaders),
    requestBody: call.requestBody && redaction.body(call.requestBody),
    responseHeaders: call.responseHeaders && masked(call.responseHeaders),
    responseBody: call.responseBody && redaction.body(call.responseBody),
  };
}

/** @param {ApiCall & {id: number}} call */
export function summaryOf({ id, ts, type, method, url, status, ms, error }) {
  return { id, ts, type, method, url: shorten(url, LISTED_URL_CHARS), status, ms, error, pending: (status === undefined && !error) || undefined };
}

/**
 * @param {ApiCall & {id: number}} call
 * @param {number} max The most characters of each body.
 */
export function detailsOf(call, max) {
  /** @type {(headers?: object, body?: string, note?: string) => object} */
  const message = (headers, body, note) => ({ headers, body: body?.slice(0, max).toWellFormed(), truncated: (body ?? '').length > max || undefined, note });
  return {
    ...summaryOf(call),
    url: call.url,
    request: message(call.requestHeaders, call.requestBody, call.requestNote),
    response: call.status === undefined ? undefined : message(call.responseHeaders, call.responseBody, call.responseNote),
  };
}

/**
 * One line for bash or zsh, in which nothing that the page chose is code, an option or a file name.
 * @param {ApiCall} call
 */
export function curlOf({ method, url, requestHeaders, requestBody }) {
  const words = ['curl', '--globoff', '--compressed'];
  if (method === 'HEAD') words.push('--head');
  else if (method !== 'GET') words.push('-X', shellWord(method));
  words.push('--url', shellWord(url));
  for (const [name, value] of Object.entries(requestHeaders)) {
    if (/^[\w-]+$/.test(name) && !UNSENT_HEADERS.test(name)) words.push('-H', shellWord(value ? `${name}: ${value}` : `${name};`));
  }
  if (requestBody) words.push('--data-raw', shellWord(requestBody));
  return words.join(' ');
}

/** @param {string} text */
function shellWord(text) {
  if (!/\p{Cc}/u.test(text)) return `'${text.replaceAll("'", "'\\''")}'`;
  // Raw control characters would act on the terminal that the line is pasted into.
  return `$'${text.replace(/[\p{Cc}'\\!]/gu, (character) => (
    Array.from(new TextEncoder().encode(character), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')))}'`;
}
