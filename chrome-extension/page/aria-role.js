// ARIA roles of elements, after WAI-ARIA and HTML-AAM.

import { ariaLabelledBy } from './aria-state.js';
import { ariaAttribute } from './internals.js';
import { flatParent, matchesCss } from './tree.js';

const ROLES = new Set(
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox
  comment complementary contentinfo definition deletion dialog document emphasis feed figure form generic grid gridcell
  group heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
  menuitemcheckbox menuitemradio meter navigation note option paragraph presentation progressbar radio radiogroup region
  row rowgroup rowheader scrollbar search searchbox sectionfooter sectionheader separator slider spinbutton status
  strong subscript suggestion superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree
  treegrid treeitem graphics-document graphics-object graphics-symbol
  doc-abstract doc-acknowledgments doc-afterword doc-appendix doc-backlink doc-biblioentry doc-bibliography
  doc-biblioref doc-chapter doc-colophon doc-conclusion doc-cover doc-credit doc-credits doc-dedication doc-endnote
  doc-endnotes doc-epigraph doc-epilogue doc-errata doc-example doc-footnote doc-foreword doc-glossary doc-glossref
  doc-index doc-introduction doc-noteref doc-notice doc-pagebreak doc-pagefooter doc-pageheader doc-pagelist doc-part
  doc-preface doc-prologue doc-pullquote doc-qna doc-subtitle doc-tip doc-toc`.split(/\s+/),
);

const ROLE_SYNONYMS = new Map([['image', 'img'], ['none', 'presentation'], ['directory', 'list']]);

/** Roles that follow from the tag alone. */
const ROLE_BY_TAG = new Map(Object.entries({
  address: 'group', article: 'article', blockquote: 'blockquote', button: 'button', caption: 'caption', code: 'code',
  datalist: 'listbox', dd: 'definition', del: 'deletion', details: 'group', dfn: 'term', dialog: 'dialog', dt: 'term',
  em: 'emphasis', fieldset: 'group', figure: 'figure', h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading',
  h5: 'heading', h6: 'heading', hgroup: 'group', hr: 'separator', html: 'document', ins: 'insertion', li: 'listitem',
  main: 'main', mark: 'mark', math: 'math', menu: 'list', meter: 'meter', nav: 'navigation', ol: 'list',
  optgroup: 'group', option: 'option', output: 'status', p: 'paragraph', progress: 'progressbar', s: 'deletion',
  search: 'search', strong: 'strong', sub: 'subscript', summary: 'button', sup: 'superscript', svg: 'img',
  table: 'table', tbody: 'rowgroup', textarea: 'textbox', tfoot: 'rowgroup', thead: 'rowgroup', time: 'time',
  tr: 'row', ul: 'list',
}));

/** For each role, the tags that have it only in some contexts; see implicitRole. */
const CONTEXT_TAGS = new Map(Object.entries({
  banner: 'header', button: 'input', cell: 'td', checkbox: 'input', columnheader: 'th', combobox: 'input,select',
  complementary: 'aside', contentinfo: 'footer', form: 'form', gridcell: 'td', img: 'img', link: 'a,area',
  listbox: 'select', presentation: 'img,li,tbody,td,tfoot,th,thead,tr', radio: 'input', region: 'section',
  rowheader: 'th', searchbox: 'input', slider: 'input', spinbutton: 'input', textbox: 'input',
}));

const ROLE_BY_INPUT_TYPE = new Map(Object.entries({
  button: 'button', checkbox: 'checkbox', file: 'button', hidden: '', image: 'button', number: 'spinbutton',
  radio: 'radio', range: 'slider', reset: 'button', search: 'searchbox', submit: 'button',
}));

const GLOBAL_ATTRIBUTES = `atomic busy controls current describedby description details flowto keyshortcuts label
  labelledby live owns relevant roledescription`.split(/\s+/).map((name) => `[aria-${name}]`).join();

const NATIVELY_FOCUSABLE = 'a[href],area[href],button,input,select,textarea,summary,iframe';

/** For each part of a list or table, the parents that pass a presentational role down to it. */
const REQUIRED_PARENTS = new Map(Object.entries({
  li: 'ul,ol,menu', tbody: 'table', thead: 'table', tfoot: 'table', tr: 'table,tbody,thead,tfoot', td: 'tr', th: 'tr',
}));

/**
 * The one spelling of a role that roleOf returns.
 * @param {string} name
 */
export function canonicalRole(name) {
  const lower = name.toLowerCase();
  return ROLE_SYNONYMS.get(lower) ?? lower;
}

/** @param {string} name */
export function isKnownRole(name) {
  return ROLES.has(canonicalRole(name));
}

/**
 * A CSS selector for a superset of the elements that have this role.
 * @param {string} role
 */
export function roleCandidates(role) {
  const wanted = canonicalRole(role);
  const tags = [...ROLE_BY_TAG].filter(([, tagRole]) => tagRole === wanted).map(([tag]) => tag);
  return ['[role]', ...tags, CONTEXT_TAGS.get(wanted)].filter(Boolean).join();
}

/**
 * The element's explicit or implicit role, or '' when it has none.
 * @param {Element} element
 * @returns {string}
 */
export function roleOf(element) {
  const explicit = explicitRole(element);
  if (explicit && explicit !== 'presentation') return explicit;
  if ((explicit || inheritsPresentationRole(element)) && !refusesPresentationRole(element)) return 'presentation';
  return implicitRole(element);
}

/**
 * The first role in the attribute that exists.
 * @param {Element} element
 */
function explicitRole(element) {
  const attribute = ariaAttribute(element, 'role');
  if (!attribute) return '';
  if (ROLES.has(attribute)) return attribute;
  return attribute.split(/\s+/).map(canonicalRole).find((role) => ROLES.has(role)) ?? '';
}

/** @param {Element} element */
function inheritsPresentationRole(element) {
  const parents = REQUIRED_PARENTS.get(element.localName);
  const parent = parents && element.parentElement;
  return !!parent && matchesCss(parent, parents) && roleOf(parent) === 'presentation';
}

/**
 * What takes focus or carries a global ARIA attribute cannot be presentational.
 * @param {Element} element
 */
function refusesPresentationRole(element) {
  if (matchesCss(element, GLOBAL_ATTRIBUTES)) return true;
  return (matchesCss(element, NATIVELY_FOCUSABLE) || !Number.isNaN(tabIndexOf(element))) && !matchesCss(element, ':disabled');
}

/**
 * The tabindex attribute as a number; NaN without one.
 * @param {Element} element
 */
export function tabIndexOf(element) {
  return parseInt(element.getAttribute('tabindex') ?? '', 10);
}

/**
 * @param {Element} element
 * @returns {string}
 */
export function implicitRole(element) {
  const tag = element.localName;
  switch (tag) {
    case 'a':
    case 'area':
      return matchesCss(element, ':any-link') ? 'link' : '';
    case 'input':
      return element instanceof HTMLInputElement ? inputRole(element) : '';
    case 'select':
      return element instanceof HTMLSelectElement && (element.multiple || element.size > 1) ? 'listbox' : 'combobox';
    case 'img': {
      const decorative = element.getAttribute('alt') === '' && !element.getAttribute('title');
      return decorative && !refusesPresentationRole(element) ? 'presentation' : 'img';
    }
    case 'header':
      return isInSection(element, true) ? '' : 'banner';
    case 'footer':
      return isInSection(element, true) ? '' : 'contentinfo';
    case 'aside':
      return isInSection(element, false) && !hasAuthorName(element) ? '' : 'complementary';
    case 'section':
      return hasAuthorName(element) ? 'region' : '';
    case 'form':
      return hasAuthorName(element) ? 'form' : '';
    case 'td':
      return element.closest('table')?.matches('[role~=grid i],[role~=treegrid i]') ? 'gridcell' : 'cell';
    case 'th':
      return headerCellRole(element);
    default:
      return ROLE_BY_TAG.get(tag) ?? '';
  }
}

/** @param {HTMLInputElement} input */
function inputRole(input) {
  const type = input.type;
  if (input.list && ['text', 'search', 'email', 'tel', 'url'].includes(type)) return 'combobox';
  return ROLE_BY_INPUT_TYPE.get(type) ?? 'textbox';
}

/** @param {Element} cell */
function headerCellRole(cell) {
  const scope = cell.getAttribute('scope')?.toLowerCase();
  if (scope === 'row' || scope === 'rowgroup') return 'rowheader';
  if (scope === 'col' || scope === 'colgroup') return 'columnheader';
  const row = cell.parentElement;
  if (!row || row.parentElement?.localName === 'thead') return 'columnheader';
  // An empty data cell is the corner of a table with headers on both axes.
  const besideData = [...row.children].some((other) => other.localName === 'td' && other.hasChildNodes());
  return besideData ? 'rowheader' : 'columnheader';
}

/**
 * Whether the element belongs to a part of the page rather than to the whole.
 * @param {Element} element
 * @param {boolean} mainCounts
 */
function isInSection(element, mainCounts) {
  for (let parent = flatParent(element); parent; parent = flatParent(parent)) {
    const kind = explicitRole(parent) || parent.localName;
    if (['article', 'aside', 'complementary', 'nav', 'navigation', 'region', 'section'].includes(kind)) return true;
    if (kind === 'main') return mainCounts;
  }
  return false;
}

/** @param {Element} element */
function hasAuthorName(element) {
  return !!(element.getAttribute('aria-label')?.trim() || element.getAttribute('title')?.trim()) ||
    ariaLabelledBy(element).length > 0;
}
