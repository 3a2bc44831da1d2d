// The result, as html.go has written it into the page.

/**
 * @typedef {object} Entry What the list shows of a test.
 * @property {number} index
 * @property {string} name
 * @property {string} file
 * @property {string} status
 * @property {number} ms
 * @property {string} words What the filter searches.
 * @property {number} [line]
 * @property {number} [seed]
 * @property {string} [browser]
 * @property {string} [headline]
 * @property {string[]} [tags]
 * @property {boolean} [doubted]
 */

/** Not a status: a test of any status can have doubts. */
export const DOUBTED = 'with doubts';

/** @param {string} id */
export function readBlock(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? '');
}

/** @type {(number: number) => Promise<string>} They end the page, so a large report is in use before they have all been read. */
export async function readFile(number) {
  const block = () => document.getElementById(`file-${number}`);
  while (document.readyState === 'loading' && !block()?.nextSibling) await new Promise((resolve) => setTimeout(resolve, 50));
  const text = block()?.textContent ?? '';
  return /^\d+$/.test(text) ? readFile(Number(text)) : text;
}
