// The allowlist as a file: JSON with `domains` and `patterns`, or text with a domain or a /regex/ on each line.

import { parseDomain, parsePattern } from '../allowlist.js';

/** @typedef {{domains: string[], patterns: string[]}} Rules */
/** @typedef {{place: string, kind: keyof Rules, text: unknown}} Entry */

const LISTED_PROBLEMS = 5;

/** @param {Rules} rules */
export function asJson({ domains, patterns }) {
  return `${JSON.stringify({ domains, patterns }, null, 2)}\n`;
}

/** @param {Rules} rules */
export function asText({ domains, patterns }) {
  return [...domains, ...patterns.map((pattern) => `/${pattern}/`), ''].join('\n');
}

/**
 * @param {ArrayBuffer} content UTF-8, or UTF-16 with a byte order mark.
 * @returns {Rules} It throws, with their places, the entries that are wrong.
 */
export function readRules(content) {
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[new Uint8Array(content)[0]];
  const source = new TextDecoder(encoding).decode(content);
  /** @type {Rules} */
  const rules = { domains: [], patterns: [] };
  const problems = [];
  for (const { place, kind, text } of /^\s*(\{|\[\s*["\]])/.test(source) ? jsonEntries(source) : textEntries(source)) {
    try {
      if (typeof text !== 'string') throw new Error('It must be text.');
      if (text.includes('\ufffd')) throw new Error('It is not UTF-8.');
      rules[kind].push(kind === 'domains' ? parseDomain(text) : parsePattern(text));
    } catch (error) {
      problems.push(`${place}: ${/** @type {Error} */ (error).message.slice(0, 200)}`);
    }
  }
  const more = problems.splice(LISTED_PROBLEMS).length;
  if (problems.length) throw new Error([...problems, ...(more ? [`And ${more} more.`] : [])].join('\n'));
  if (!rules.domains.length && !rules.patterns.length) throw new Error('The file has no rules.');
  return rules;
}

/**
 * @param {string} source
 * @returns {Entry[]}
 */
function jsonEntries(source) {
  const parsed = JSON.parse(source);
  const lists = Array.isArray(parsed) ? { domains: parsed } : parsed;
  const unknown = Object.keys(lists).find((key) => key !== 'domains' && key !== 'patterns');
  if (unknown !== undefined) throw new Error(`The keys are “domains” and “patterns”, not “${unknown}”.`);
  return /** @type {const} */ (['domains', 'patterns']).flatMap((kind) => {
    const list = lists[kind] ?? [];
    if (!Array.isArray(list)) throw new Error(`“${kind}” must be a list.`);
    return list.map((text, i) => ({ place: `${kind}[${i}]`, kind, text }));
  });
}

/**
 * @param {string} source
 * @returns {Entry[]}
 */
function textEntries(source) {
  return source.split(/\r\n?|\n/).flatMap((line, i) => {
    const text = line.trim();
    const pattern = /^\/(.*)\/$/.exec(text)?.[1];
    return text === '' || text.startsWith('#') ? [] : [{ place: `Line ${i + 1}`, kind: pattern === undefined ? 'domains' : 'patterns', text: pattern ?? text }];
  });
}
