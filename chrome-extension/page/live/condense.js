// An element's tree in few characters: `tag#id.class(attrs) text`, one element a line.

import { isToggleInput } from '../controls.js';
import { OPERATIONS, state } from '../state.js';
import { shorten } from '../strings.js';
import { findTarget } from '../target.js';
import { normalise } from '../text.js';
import { flatChildren } from '../tree.js';
import { cssPath } from '../unique.js';
import { waitFor } from '../wait.js';
import { holdsPassword } from './facts.js';
import { redaction } from './redact.js';

export const SKIPPED_TAGS = new Set(['script', 'style', 'noscript', 'template', 'link', 'meta']);
const CHILDLESS_TAGS = new Set(['svg', 'textarea', 'iframe']);
const KEPT_ATTRIBUTE = /^(href|src|alt|title|type|name|role|for|placeholder|action|method|disabled|readonly|required|hidden|open|contenteditable|aria-.*|data-(test.*|cy|qa))$/;
const KEPT_CLASSES = 4;
const VALUE_CHARS = 80;
const TEXT_CHARS = 200;
/** Text is masked before it is cut, with enough beyond the cut to recognise what straddles it. */
const MASKED_CHARS = 2000;

/** @typedef {{depth: number, maxNodes: number, maxChars: number, collapse: number, redact: boolean}} CondenseOptions */

/**
 * @param {Element} root
 * @param {CondenseOptions} options
 */
export function condenseElement(root, { depth, maxNodes, maxChars, collapse, redact }) {
  /** @type {string[]} */
  const lines = [];
  let nodes = 0;
  let chars = -1;
  let full = false;
  let truncated = false;
  /** @type {(text: string, limit: number) => string} */
  const clean = (text, limit) => shorten(redact ? redaction.personal(text.slice(0, MASKED_CHARS)) : text, limit);
  /** @type {(level: number, text: string) => boolean} */
  const write = (level, text) => {
    const line = '  '.repeat(level) + text;
    full ||= chars + line.length + 1 > maxChars;
    if (full) return false;
    chars += line.length + 1;
    lines.push(line);
    return true;
  };
  /** @type {(element: Element, level: number, run: number) => void} */
  const visit = (element, level, run) => {
    full ||= nodes >= maxNodes;
    if (full) return;
    const children = childrenOf(element);
    const text = typeof children[0] === 'string' ? ` ${clean(String(children.shift()), TEXT_CHARS)}` : '';
    const tooDeep = level >= depth && children.length > 0;
    truncated ||= tooDeep;
    if (!write(level, `${headOf(element, clean, redact)}${text}${tooDeep ? ' …' : ''}${run > 1 ? ` ×${run}` : ''}`)) return;
    nodes++;
    if (tooDeep) return;
    const shapes = children.map((child) => (typeof child === 'string' || collapse < 2 ? undefined : shapeOf(child)));
    for (let i = 0; i < children.length && !full;) {
      const child = children[i];
      let like = 1;
      while (shapes[i] !== undefined && shapes[i + like] === shapes[i]) like++;
      if (like < collapse) like = 1;
      if (typeof child === 'string') write(level + 1, `| ${clean(child, TEXT_CHARS)}`);
      else visit(child, level + 1, like);
      i += like;
    }
  };
  visit(root, 0, 1);
  const content = lines.join('\n');
  return { nodes, chars: content.length, truncated: truncated || full, content };
}

/**
 * @param {Element} element
 * @returns {(Element | string)[]} Adjacent text is joined.
 */
function childrenOf(element) {
  /** @type {(Element | string)[]} */
  const children = [];
  for (const child of CHILDLESS_TAGS.has(element.localName) ? [] : flatChildren(element)) {
    if (child instanceof Text) children.push((typeof children.at(-1) === 'string' ? children.pop() : '') + child.data);
    else if (child instanceof Element && !SKIPPED_TAGS.has(child.localName)) children.push(child);
  }
  return children.map((child) => (typeof child === 'string' ? normalise(child) : child)).filter(Boolean);
}

/**
 * @param {Element} element
 * @param {(text: string, limit: number) => string} clean
 * @param {boolean} redact
 */
function headOf(element, clean, redact) {
  /** @type {(name: string, value: string) => string} */
  const pair = (name, value) => (value ? `${name}=${JSON.stringify(clean(value, VALUE_CHARS))}` : name);
  const attributes = Array.from(element.attributes)
    .filter(({ name }) => KEPT_ATTRIBUTE.test(name) || name === state.testIdAttribute)
    .map(({ name, value }) => pair(name, value));
  const { value, checked } = /** @type {HTMLInputElement} */ (element);
  if (element.matches('input, textarea, select, option[value]') && value && (!isToggleInput(element) || element.hasAttribute('value'))) {
    const shown = redact ? redaction.field(element.getAttribute('name') ?? '', value.slice(0, MASKED_CHARS)) : value;
    attributes.push(pair('value', holdsPassword(element) ? '***' : shown));
  }
  if (isToggleInput(element) && checked) attributes.push('checked');
  const id = normalise(element.getAttribute('id') ?? '');
  const classes = Array.from(element.classList).slice(0, KEPT_CLASSES).map((name) => `.${clean(name, VALUE_CHARS)}`).join('');
  return `${element.localName}${id && `#${clean(id, VALUE_CHARS)}`}${classes}${attributes.length ? `(${attributes.join(' ')})` : ''}`;
}

/**
 * What like siblings share. Fields of different names are not alike, however alike their wrappers.
 * @param {Element} element
 */
function shapeOf(element) {
  const own = ['class', 'type', 'name', 'role'].map((name) => element.getAttribute(name));
  const id = element.getAttribute('id')?.replace(/\d+/g, '');
  const field = element.querySelector('input, select, textarea')?.getAttribute('name')?.replace(/\d+/g, '');
  const children = flatChildren(element).filter((child) => child instanceof Element).map((child) => child.localName);
  return JSON.stringify([element.localName, id, own, field, children]);
}

/** @param {TargetCall & CondenseOptions} call */
function condenseTarget(call) {
  return waitFor({ ...call, thorough: true }, () => {
    const element = findTarget(call);
    return { selector: call.locator.selector ?? cssPath(element), ...condenseElement(element, call) };
  });
}

Object.assign(OPERATIONS, { condenseTarget });
