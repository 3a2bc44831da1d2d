// What a request sent. The browser leaves uploaded files out of the bodies that it reports.

import { decoded } from './url-pattern.js';

/** @typedef {{name: string, size: number, text?: string, base64?: string}} Upload It has no content if it was too large to be kept. */

const EMPTY_FILE_PART = /(filename="([^"]+)"\r\n(?:[^\r]+\r\n)*\r\n)(?=\r\n--)/g;

/** @param {string} base64 */
export function fromBase64(base64) {
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
}

/** @param {string} text */
export function toBase64(text) {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));
}

/**
 * Fetches a body that did not come with its request's event.
 * @param {Exchange} exchange
 */
export async function loadBody(exchange) {
  exchange.bodyState = 'loading';
  const sent = await exchange.source.requestBody(exchange.id).catch(() => undefined);
  if (sent) exchange.body = sent.isBase64 ? fromBase64(sent.text) : sent.text;
  exchange.bodyState = sent ? undefined : 'partial';
}

/**
 * A request's body with its uploaded files, as far as they are known.
 * @param {Exchange} exchange
 * @param {Upload[]} uploads
 */
export function sentBody({ body, bodyState, length }, uploads) {
  let whole = bodyState === undefined;
  if (bodyState === 'partial') {
    // A file that is the whole body is known by its size.
    const sized = uploads.filter(({ size }) => size === length);
    if (new Set(sized.map(({ text }) => text)).size === 1 && sized[0].text !== undefined) [body, whole] = [sized[0].text, true];
  } else {
    const complete = length === new Blob([body]).size;
    body = body.replace(EMPTY_FILE_PART, (_, headers, name) => {
      const text = complete ? '' : uploads.findLast((upload) => upload.name === name)?.text;
      whole &&= text !== undefined;
      return headers + (text ?? '');
    });
  }
  return { text: body, whole };
}

/** @type {(exchange: Exchange, uploads: Upload[], part: string) => boolean | undefined} Undefined if that depends on a part that cannot be seen. */
export function bodyContains(exchange, uploads, part) {
  const { text, whole } = sentBody(exchange, uploads);
  return text.includes(part) || decoded(text.replaceAll('+', ' ')).includes(part) || (whole ? false : undefined);
}

/**
 * Fills in the files of a body in base64, as far as upload steps gave them.
 * @param {(string | undefined)[]} parts
 * @param {Upload[]} uploads
 */
export function bodyParts(parts, uploads) {
  return parts.map((part, i) => {
    if (part !== undefined) return part;
    if (parts.length === 1) return new Set(uploads.map(({ base64 }) => base64)).size === 1 ? uploads[0].base64 : undefined;
    const name = /filename="([^"]+)"\r\n(?:[^\r]+\r\n)*\r\n$/.exec(fromBase64(parts[i - 1] ?? ''))?.[1];
    return uploads.findLast((upload) => upload.name === name)?.base64;
  });
}
