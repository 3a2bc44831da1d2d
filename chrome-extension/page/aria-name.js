// Accessible names, after W3C accname 1.2 and, where that leaves room, as Chrome computes them.

import { implicitRole, roleOf } from './aria-role.js';
import { ariaLabelledBy, ariaReferences, ariaToken, isFoldedForAria, isHiddenFromAria, LABELABLE_TAGS, labelElements } from './aria-state.js';
import { ariaAttribute, internalsOf } from './internals.js';
import { transformed } from './text.js';
import { flatChildren, matchesCss, shadowRootOf } from './tree.js';

/**
 * The state of one name computation.
 * @typedef {object} NameWalk
 * @property {Element} root The element being named.
 * @property {boolean} shown Apply text-transform.
 * @property {Set<Element>} visited Elements that have already given their text.
 * @property {boolean} referenced Inside an aria-labelledby reference, where no further one is followed.
 * @property {boolean} hiddenCounts Inside a label that is hidden as a whole, where hidden content counts.
 */

export const NAME_FROM_CONTENT_ROLES = new Set([
  'button', 'cell', 'checkbox', 'columnheader', 'gridcell', 'heading', 'link', 'menuitem', 'menuitemcheckbox',
  'menuitemradio', 'option', 'radio', 'row', 'rowheader', 'switch', 'tab', 'term', 'tooltip', 'treeitem',
  'doc-backlink', 'doc-biblioref', 'doc-glossref', 'doc-noteref',
]);
/** Popups and subtrees are no part of the name of the item that holds them. */
const OPAQUE_ROLES = new Set(['alertdialog', 'dialog', 'menu', 'tree']);
const RANGE_ROLES = new Set(['meter', 'progressbar', 'scrollbar', 'slider', 'spinbutton']);
export const SILENT_TAGS = new Set(['script', 'style', 'noscript', 'template', 'title', 'desc', 'datalist']);
const CHILDLESS_TAGS = new Set(['audio', 'iframe', 'img', 'input', 'select', 'textarea', 'video']);
const CAPTION_TAGS = new Map([['fieldset', 'legend'], ['table', 'caption'], ['figure', 'figcaption']]);
const INPUT_BUTTON_NAMES = new Map([['button', ''], ['reset', 'Reset'], ['submit', 'Submit']]);

/**
 * The element's accessible name. A hidden element has none.
 * @param {Element} element
 * @param {boolean} [shown] Apply text-transform; by default text is as written.
 * @param {boolean} [evenIfHidden] Give a hidden element the name it would have, as for explaining a miss.
 */
export function accessibleName(element, shown = false, evenIfHidden = false) {
  if (!evenIfHidden && isHiddenFromAria(element)) return '';
  return flattenName(nameOfElement(element, startWalk(element, shown)));
}

/**
 * Every text that labels the element: aria-labelledby, aria-label and each of its label elements.
 * @param {Element} element
 * @param {boolean} [shown] Apply text-transform; by default text is as written.
 * @returns {string[]}
 */
export function labelTexts(element, shown = false) {
  const references = ariaLabelledBy(element);
  const texts = [
    references.length ? nameFromReferences(references, startWalk(element, shown)) : '',
    ariaAttribute(element, 'aria-label') ?? '',
  ];
  for (const label of labelElements(element)) {
    // Both forms, since a label's asterisk or colon is often generated or aria-hidden.
    texts.push(nameFromLabel(label, startWalk(element, shown)), writtenLabelName(label));
  }
  return [...new Set(texts.map(flattenName))].filter(Boolean);
}

/**
 * A label's text nodes, without those of the controls in it.
 * @param {Node} node
 * @returns {string}
 */
function writtenLabelName(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || SILENT_TAGS.has(node.localName) || LABELABLE_TAGS.has(node.localName)) return '';
  return getComputedStyle(node).display === 'none' ? '' : flatChildren(node).map(writtenLabelName).join('');
}

/**
 * @param {Element} root
 * @param {boolean} shown
 * @returns {NameWalk}
 */
function startWalk(root, shown) {
  return { root, shown, visited: new Set([root]), referenced: false, hiddenCounts: false };
}

/** @param {string} text */
function flattenName(text) {
  return text.replace(/[ \t\n\f\r]+/g, ' ').replace(/^ | $/g, '');
}

/**
 * @param {string | null | undefined} text
 * @returns {text is string}
 */
function isName(text) {
  return !!text && /[^ \t\n\f\r]/.test(text);
}

/**
 * The text alternative of an element that is known to count.
 * @param {Element} element
 * @param {NameWalk} walk
 * @returns {string}
 */
function nameOfElement(element, walk) {
  const role = roleOf(element);
  const given = nameBesideContent(element, role, walk);
  if (given !== null) return ` ${given} `;
  const content = takesNameFromContent(element, role, walk) ? nameFromContent(element, walk) : '';
  if (isName(content) || role === 'presentation') return content;
  const fallback = fallbackName(element, role, walk);
  return isName(fallback) ? ` ${fallback} ` : content;
}

/**
 * The name from the sources that come before content, or null.
 * @param {Element} element
 * @param {string} role
 * @param {NameWalk} walk
 */
function nameBesideContent(element, role, walk) {
  if (!walk.referenced) {
    const referenced = nameFromReferences(ariaLabelledBy(element), walk);
    if (isName(referenced)) return referenced;
  }
  const value = element === walk.root ? null : embeddedControlName(element, role, walk);
  if (isName(value)) return value;
  const label = ariaAttribute(element, 'aria-label');
  if (isName(label) && element.localName !== 'slot') return label;
  const native = role === 'presentation' ? '' : hostLanguageName(element, walk);
  return isName(native) ? native : null;
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {NameWalk} walk
 */
function takesNameFromContent(element, role, walk) {
  if (CHILDLESS_TAGS.has(element.localName)) return false;
  if (walk.referenced) return true;
  if (element === walk.root) return NAME_FROM_CONTENT_ROLES.has(role);
  return !OPAQUE_ROLES.has(role) && role !== 'listbox' && !(role === 'group' && roleOf(walk.root) === 'treeitem');
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {NameWalk} walk
 */
function fallbackName(element, role, walk) {
  // A tooltip names neither a mere span or div nor the control around it.
  if (!role && !walk.referenced && matchesCss(element, 'span,div,i,b')) return '';
  const sources = matchesCss(element, 'input,textarea') ? ['title', 'placeholder', 'aria-placeholder'] : ['title', 'aria-placeholder'];
  const given = sources.map((attribute) => element.getAttribute(attribute)).find(isName);
  if (given || !(element instanceof HTMLInputElement)) return given;
  if (element.type === 'file') return element.multiple ? 'Choose Files' : 'Choose File';
  return element.type === 'image' ? 'Submit' : '';
}

/**
 * @param {readonly Element[]} references
 * @param {NameWalk} walk
 */
function nameFromReferences(references, walk) {
  return references.map((reference) => {
    // A reference is read afresh, even if it was content before; as content it is then left out.
    const visited = new Set([reference]);
    if (reference !== walk.root) visited.add(walk.root);
    const text = nameOfElement(reference, { ...walk, visited, referenced: true, hiddenCounts: isHiddenFromAria(reference) });
    for (const element of visited) walk.visited.add(element);
    return text;
  }).join(' ');
}

/**
 * The text of a label, legend or caption.
 * @param {Element} label
 * @param {NameWalk} walk
 */
function nameFromLabel(label, walk) {
  if (walk.visited.has(label)) return '';
  walk.visited.add(label);
  return nameOfElement(label, { ...walk, hiddenCounts: walk.hiddenCounts || isHiddenFromAria(label) });
}

/**
 * The value that a control shows as part of another element's name, or null for other elements.
 * @param {Element} element
 * @param {string} role
 * @param {NameWalk} walk
 */
function embeddedControlName(element, role, walk) {
  if (RANGE_ROLES.has(role)) {
    return ariaAttribute(element, 'aria-valuetext') ?? ariaAttribute(element, 'aria-valuenow') ??
      (element instanceof HTMLInputElement ? element.value : element.getAttribute('value'));
  }
  if (!['textbox', 'searchbox', 'combobox', 'listbox'].includes(role)) return null;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((option) => option.label).join(' ');
  if (element instanceof HTMLInputElement && element.type === 'password') return '•'.repeat(element.value.length);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  const chosen = [...element.querySelectorAll('[role=option][aria-selected=true]')];
  if (role === 'listbox' || chosen.length) return chosen.map((option) => nameFromLabel(option, walk)).join(' ');
  return nameFromContent(element, walk);
}

/**
 * The name that HTML or SVG markup gives.
 * @param {Element} element
 * @param {NameWalk} walk
 */
function hostLanguageName(element, walk) {
  const labels = labelElements(element).map((label) => nameFromLabel(label, walk)).join(' ');
  if (isName(labels)) return labels;
  if (element instanceof HTMLInputElement) {
    if (element.type === 'image') return [element.alt, element.value].find(isName);
    return INPUT_BUTTON_NAMES.has(element.type) ? element.getAttribute('value') ?? INPUT_BUTTON_NAMES.get(element.type) : '';
  }
  if (element instanceof SVGElement) return element.querySelector(':scope > title')?.textContent;
  const tag = element.localName;
  if (tag === 'img' || tag === 'area') return element.getAttribute('alt');
  if (tag === 'option' || tag === 'optgroup') return element.getAttribute('label');
  // Within another element's name, a caption is read as content with all the rest.
  if (element !== walk.root || !CAPTION_TAGS.has(tag)) return '';
  const caption = element.querySelector(`:scope > ${CAPTION_TAGS.get(tag)}`);
  return caption ? nameFromLabel(caption, walk) : element.getAttribute('summary');
}

/**
 * @param {Element} element
 * @param {NameWalk} walk
 * @returns {string}
 */
function nameFromContent(element, walk) {
  const style = getComputedStyle(element);
  const counts = countsInName(style.visibility, walk);
  const folds = !walk.hiddenCounts && (element.localName === 'details' || style.contentVisibility === 'hidden');
  let text = counts ? generatedName(element, '::before', walk.shown) : '';
  for (const child of flatChildren(element)) {
    if (folds && isFoldedForAria(child, element)) continue;
    if (child instanceof Element) text += nameOfChild(child, walk);
    else if (counts && child instanceof Text) text += walk.shown ? transformName(child.data, style, child) : child.data;
  }
  if (counts) text += generatedName(element, '::after', walk.shown);
  return [text, ...ariaReferences(element, 'aria-owns').map((owned) => nameOfChild(owned, walk))].join(' ');
}

/**
 * @param {Element} child
 * @param {NameWalk} walk
 */
function nameOfChild(child, walk) {
  if (child === walk.root) return ' ';
  if (walk.visited.has(child) || SILENT_TAGS.has(child.localName)) return '';
  const { display, visibility } = getComputedStyle(child);
  if (!walk.hiddenCounts && display === 'none') return '';
  if (child.localName === 'br') return ' ';
  const gap = display === 'inline' || display === 'contents' ? '' : ' ';
  if (!walk.hiddenCounts && ariaToken(child, 'aria-hidden') === 'true') return display.startsWith('inline') ? '' : gap;
  walk.visited.add(child);
  // Descendants of an invisible element can make themselves visible again.
  const text = countsInName(visibility, walk) ? nameOfElement(child, walk) : nameFromContent(child, walk);
  return gap + text + gap;
}

/**
 * Invisible content is left out, unless it merely inherits that from the element being named.
 * @param {string} visibility
 * @param {NameWalk} walk
 */
function countsInName(visibility, walk) {
  return visibility === 'visible' || walk.hiddenCounts || getComputedStyle(walk.root).visibility !== 'visible';
}

/**
 * The text just before a node in its line, which tells whether a word begins there.
 * @param {Node} node
 * @returns {string}
 */
function namePartBefore(node) {
  let previous = node.previousSibling;
  while (previous instanceof Comment) previous = previous.previousSibling;
  const neighbour = previous ?? node.parentElement;
  if (!neighbour || (neighbour instanceof Element && getComputedStyle(neighbour).display !== 'inline')) return '';
  return previous ? previous.textContent ?? '' : namePartBefore(neighbour);
}

/**
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 * @param {Text} [node] Where the text stands.
 */
function transformName(text, style, node) {
  if (style.textTransform !== 'capitalize') return transformed(text, style.textTransform);
  return text.replace(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’_]*/gu, (word, at) =>
    (at === 0 && node && /[\p{L}\p{N}]$/u.test(namePartBefore(node)) ? word : word.replace(/^./u, (first) => first.toUpperCase())));
}

/**
 * The text of a ::before or ::after box, or its alternative text.
 * @param {Element} element
 * @param {string} pseudo
 * @param {boolean} shown
 */
export function generatedName(element, pseudo, shown) {
  const style = getComputedStyle(element, pseudo);
  const content = style.content;
  if (!/"|attr\(/.test(content) || style.display === 'none' || style.visibility !== 'visible') return '';
  let text = '';
  let depth = 0;
  let alternative = false;
  // Only Chromium resolves attr() here. Strings inside url() or counters() are not text.
  for (const [token, attribute] of content.matchAll(/"(?:[^"\\]|\\.)*"|attr\(([\w-]+)\)|[()/]/gs)) {
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (depth > 0) continue;
    else if (attribute) text += element.getAttribute(attribute) ?? '';
    else if (token === '/') [text, alternative] = ['', true];
    else text += token.slice(1, -1).replace(/\\(?:([0-9a-f]{1,6}) ?|(.))/gis, (_, hex, char) => char ?? String.fromCodePoint(parseInt(hex, 16)));
  }
  if (shown && !alternative) text = transformName(text, style);
  const apart = text ? alternative || style.display !== 'inline' : style.display === 'block' && style.position === 'static';
  return apart ? ` ${text} ` : text;
}

/** Asking for this many elements' generated content costs about as much as reading typical style sheets. */
const PROBES_BEFORE_SCAN = 150;
/** Fewer once the page's sheets have turned out to be short. */
let probesBeforeScan = PROBES_BEFORE_SCAN;
const TEXT_ATTRIBUTES = new Set(['alt', 'aria-label', 'aria-placeholder', 'label', 'placeholder', 'title']);
const INDIRECT_ATTRIBUTES = new Set(['aria-labelledby', 'aria-owns', 'aria-valuenow', 'aria-valuetext', 'value']);

/**
 * What mayHaveName has learnt during the current synchronous query. `hosts` is null until the style sheets are read.
 * @typedef {{needle: string, letters: string[], probesLeft: number, hosts: Set<Element> | null}} NameQuery
 */
/** @type {NameQuery | null} */
let nameQuery = null;

/**
 * A cheap test that is false only if the needle is in neither the element's name nor its labelTexts, written or shown.
 * A name is some of its sources' texts in order, so the needle's letters must occur in those in order.
 * @param {Element} element
 * @param {string} needle
 */
export function mayHaveName(element, needle) {
  if (!nameQuery) queueMicrotask(() => { nameQuery = null; });
  const query = nameQuery ??= { needle: '', letters: [], probesLeft: probesBeforeScan, hosts: null };
  if (query.needle !== needle) Object.assign(query, { needle, letters: foldName(needle).match(/[\p{L}\p{N}]/gu) ?? [] });
  let text = '';
  const references = ariaLabelledBy(element);
  if (references.includes(element)) return true;
  for (const source of [...references, ...labelElements(element), element]) {
    const parent = source.parentElement;
    // Shadow trees, and what is slotted into them, are styled by sheets that the scan does not read.
    const scanned = source.getRootNode() === document && !(parent && shadowRootOf(parent));
    const part = nameSourceText(source, element, source === element, scanned ? query : null);
    if (part === null) return true;
    text += part;
  }
  text = foldName(text);
  let at = 0;
  return query.letters.every((letter) => (at = text.indexOf(letter, at) + 1) > 0);
}

/**
 * Evens out case and composition.
 * @param {string} text
 */
function foldName(text) {
  return (/[^ -~\s]/.test(text) ? text.normalize('NFKD').toLowerCase() : text).toUpperCase();
}

/**
 * All text in the element that could be part of the root's name, or null when some could come from elsewhere.
 * @param {Element} element
 * @param {Element} root
 * @param {boolean} isRoot False for the root when it is met inside its own label, where it adds nothing.
 * @param {NameQuery | null} query Null where the document's style sheets do not tell what has generated content.
 * @returns {string | null}
 */
function nameSourceText(element, root, isRoot, query) {
  if (element === root && !isRoot) return '';
  const tag = element.localName;
  if (tag === 'slot' || CAPTION_TAGS.has(tag) || shadowRootOf(element) || internalsOf(element)) return null;
  if (!isRoot && ((tag !== 'button' && LABELABLE_TAGS.has(tag)) || labelElements(element).length)) return null;
  if (tag === 'input' && implicitRole(element) === 'button') return null;
  let text = '';
  for (const attribute of element.getAttributeNames()) {
    if (TEXT_ATTRIBUTES.has(attribute)) text += element.getAttribute(attribute);
    else if (INDIRECT_ATTRIBUTES.has(attribute) && (!isRoot || attribute === 'aria-owns')) return null;
  }
  if (CHILDLESS_TAGS.has(tag)) return text;
  if (query && query.probesLeft-- === 0) query.hosts = generatedNameHosts();
  const generates = query?.hosts?.has(element) ?? true;
  if (generates) text += generatedName(element, '::before', false);
  if (!element.firstElementChild) {
    text += element.textContent;
  } else {
    for (let child = element.firstChild; child; child = child.nextSibling) {
      const part = child instanceof Element ? nameSourceText(child, root, false, query) : child.nodeValue;
      if (part === null) return null;
      text += part;
    }
  }
  return generates ? text + generatedName(element, '::after', false) : text;
}

/**
 * The elements that the document's style sheets may give generated words, or null when there is no telling.
 * @returns {Set<Element> | null}
 */
function generatedNameHosts() {
  /** @type {string[]} */
  const selectors = [];
  let scanned = 0;
  /** @param {CSSRuleList} rules */
  const scan = (rules) => {
    scanned += rules.length;
    for (let i = 0, count = rules.length; i < count; i++) {
      const rule = /** @type {CSSRule & Partial<CSSStyleRule & CSSImportRule>} */ (rules[i]);
      const content = rule.style?.getPropertyValue('content');
      if (content && content !== 'none' && /[\p{L}\p{N}]/u.test(foldName(content))) selectors.push(hostSelector(rule));
      const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
      if (inner) scan(inner);
    }
  };
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) scan(sheet.cssRules);
    probesBeforeScan = Math.min(PROBES_BEFORE_SCAN, Math.ceil(scanned / 4));
    if (selectors.includes('')) return null;
    return new Set(selectors.length ? document.querySelectorAll(`:is(${selectors.join()})`) : []);
  } catch {
    return null; // A sheet from another origin cannot be read.
  }
}

/**
 * A selector for the elements whose ::before or ::after a rule may style; '' when there is no telling.
 * @param {CSSRule | null} rule
 * @returns {string}
 */
function hostSelector(rule) {
  if (!rule) return '*';
  if (rule instanceof CSSScopeRule || rule instanceof CSSKeyframesRule) return '';
  const outer = hostSelector(rule.parentRule);
  if (!outer || !(rule instanceof CSSStyleRule)) return outer;
  return rule.selectorText.replace(/\\.|"(?:[^"\\]|\\.)*"|::before|::after|&/g, (token) => {
    if (token === '&') return `:is(${outer})`;
    return token.startsWith('::') ? ':is(*)' : token;
  });
}
