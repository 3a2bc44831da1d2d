// Accessible names, after W3C accname 1.2 and, where that leaves room, as Chrome computes them.
'use strict';

/**
 * The state of one name computation.
 * @typedef {object} NameWalk
 * @property {Element} root The element being named.
 * @property {boolean} shown Apply text-transform.
 * @property {Set<Element>} visited Elements that have already given their text.
 * @property {boolean} referenced Inside an aria-labelledby reference, where no further one is followed.
 * @property {boolean} hiddenCounts Inside a label that is hidden as a whole, where hidden content counts.
 */

const NAME_FROM_CONTENT_ROLES = new Set([
  'button', 'cell', 'checkbox', 'columnheader', 'gridcell', 'heading', 'link', 'menuitem', 'menuitemcheckbox',
  'menuitemradio', 'option', 'radio', 'row', 'rowheader', 'switch', 'tab', 'term', 'tooltip', 'treeitem',
  'doc-backlink', 'doc-biblioref', 'doc-glossref', 'doc-noteref',
]);
/** Popups and subtrees are no part of the name of the item that holds them. */
const NAME_OPAQUE_ROLES = new Set(['alertdialog', 'dialog', 'menu', 'tree']);
const NAME_RANGE_ROLES = new Set(['meter', 'progressbar', 'scrollbar', 'slider', 'spinbutton']);
const NAME_SILENT_TAGS = new Set(['script', 'style', 'noscript', 'template', 'title', 'desc', 'datalist']);
const NAME_CHILDLESS_TAGS = new Set(['audio', 'iframe', 'img', 'input', 'select', 'textarea', 'video']);
const NAME_LABELABLE_TAGS = new Set(['button', 'input', 'meter', 'output', 'progress', 'select', 'textarea']);
const NAME_CAPTION_TAGS = new Map([['fieldset', 'legend'], ['table', 'caption'], ['figure', 'figcaption']]);
const NAME_OF_INPUT_BUTTON = new Map([['button', ''], ['image', 'Submit'], ['reset', 'Reset'], ['submit', 'Submit']]);

/**
 * The element's accessible name.
 * @param {Element} element
 * @param {boolean} [shown] Apply text-transform; by default text is as written.
 */
function accessibleName(element, shown = false) {
  return flattenName(nameOfElement(element, startNameWalk(element, shown)));
}

/**
 * Every text that labels the element: aria-labelledby, aria-label and each of its label elements.
 * @param {Element} element
 * @param {boolean} [shown] Apply text-transform; by default text is as written.
 * @returns {string[]}
 */
function labelTexts(element, shown = false) {
  const references = ariaLabelledBy(element);
  const texts = [
    references.length ? nameFromReferences(references, startNameWalk(element, shown)) : '',
    element.getAttribute('aria-label') ?? '',
  ];
  for (const label of ariaLabelElements(element)) {
    // Both forms, since a label's asterisk or colon is often generated or aria-hidden.
    texts.push(nameFromLabel(label, startNameWalk(element, shown)), writtenLabelName(label));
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
  if (!(node instanceof Element) || NAME_SILENT_TAGS.has(node.localName) || NAME_LABELABLE_TAGS.has(node.localName)) return '';
  return getComputedStyle(node).display === 'none' ? '' : flatChildren(node).map(writtenLabelName).join('');
}

/**
 * @param {Element} root
 * @param {boolean} shown
 * @returns {NameWalk}
 */
function startNameWalk(root, shown) {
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
  const label = element.getAttribute('aria-label');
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
  if (NAME_CHILDLESS_TAGS.has(element.localName)) return false;
  if (walk.referenced) return true;
  if (element === walk.root) return NAME_FROM_CONTENT_ROLES.has(role);
  return !NAME_OPAQUE_ROLES.has(role) && role !== 'listbox' && !(role === 'group' && roleOf(walk.root) === 'treeitem');
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {NameWalk} walk
 */
function fallbackName(element, role, walk) {
  // The tooltip of a mere span or div is not content of the control around it.
  if (!role && element !== walk.root && !walk.referenced && element.matches('span,div,i,b')) return '';
  const sources = ['title', element.matches('input,textarea') ? 'placeholder' : 'title', 'aria-placeholder'];
  const given = sources.map((attribute) => element.getAttribute(attribute)).find(isName);
  if (given || !(element instanceof HTMLInputElement)) return given;
  if (element.type === 'file') return element.multiple ? 'Choose Files' : 'Choose File';
  return element.type === 'image' ? NAME_OF_INPUT_BUTTON.get('image') : '';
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
  if (NAME_RANGE_ROLES.has(role)) {
    return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ??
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
  const labels = ariaLabelElements(element).map((label) => nameFromLabel(label, walk)).join(' ');
  if (isName(labels)) return labels;
  if (element instanceof HTMLInputElement) {
    if (element.type === 'image') return [element.alt, element.value].find(isName);
    return NAME_OF_INPUT_BUTTON.has(element.type) ? element.getAttribute('value') ?? NAME_OF_INPUT_BUTTON.get(element.type) : '';
  }
  if (element instanceof SVGElement) return element.querySelector(':scope > title')?.textContent;
  const tag = element.localName;
  if (tag === 'img' || tag === 'area') return element.getAttribute('alt');
  if (tag === 'option' || tag === 'optgroup') return element.getAttribute('label');
  // Within another element's name, a caption is read as content with all the rest.
  if (element !== walk.root || !NAME_CAPTION_TAGS.has(tag)) return '';
  const caption = element.querySelector(`:scope > ${NAME_CAPTION_TAGS.get(tag)}`);
  return caption ? nameFromLabel(caption, walk) : element.getAttribute('summary');
}

/**
 * @param {Element} element
 * @param {NameWalk} walk
 * @returns {string}
 */
function nameFromContent(element, walk) {
  const style = getComputedStyle(element);
  const speaks = walk.hiddenCounts || element === walk.root || style.visibility === 'visible';
  const folds = !walk.hiddenCounts && (element.localName === 'details' || style.contentVisibility === 'hidden');
  let text = speaks ? generatedName(element, '::before', walk.shown) : '';
  for (const child of [...flatChildren(element), ...ariaReferences(element, 'aria-owns')]) {
    if (folds && isFoldedForAria(child, element)) continue;
    if (child instanceof Element) text += nameOfChild(child, walk);
    else if (speaks && child instanceof Text) text += walk.shown ? transformName(child.data, style, text) : child.data;
  }
  return speaks ? text + generatedName(element, '::after', walk.shown) : text;
}

/**
 * @param {Element} child
 * @param {NameWalk} walk
 */
function nameOfChild(child, walk) {
  if (child === walk.root) return ' ';
  if (walk.visited.has(child) || NAME_SILENT_TAGS.has(child.localName)) return '';
  const { display, visibility } = getComputedStyle(child);
  if (!walk.hiddenCounts && display === 'none') return '';
  if (child.localName === 'br') return ' ';
  const gap = display === 'inline' || display === 'contents' ? '' : ' ';
  if (!walk.hiddenCounts && ariaToken(child, 'aria-hidden') === 'true') return display.startsWith('inline') ? '' : gap;
  walk.visited.add(child);
  // Descendants of an invisible element can make themselves visible again.
  const text = walk.hiddenCounts || visibility === 'visible' ? nameOfElement(child, walk) : nameFromContent(child, walk);
  return gap + text + gap;
}

/**
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 * @param {string} before The text so far, which tells whether a word begins here.
 */
function transformName(text, style, before) {
  switch (style.textTransform) {
    case 'uppercase':
      return text.toUpperCase();
    case 'lowercase':
      return text.toLowerCase();
    case 'capitalize':
      return text.replace(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’_]*/gu, (word, at) =>
        (at === 0 && /[\p{L}\p{N}]$/u.test(before) ? word : word.replace(/^./u, (first) => first.toUpperCase())));
    default:
      return text;
  }
}

/**
 * The text of a ::before or ::after box, or its alternative text.
 * @param {Element} element
 * @param {string} pseudo
 * @param {boolean} shown
 */
function generatedName(element, pseudo, shown) {
  const style = getComputedStyle(element, pseudo);
  const content = style.content;
  if (!content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return '';
  let text = '';
  let depth = 0;
  let alternative = false;
  // The computed value has attr() resolved. Strings inside url() or counters() are not text.
  for (const [token] of content.matchAll(/"(?:[^"\\]|\\.)*"|[()/]/gs)) {
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (depth > 0) continue;
    else if (token === '/') [text, alternative] = ['', true];
    else text += token.slice(1, -1).replace(/\\(?:([0-9a-f]{1,6}) ?|(.))/gis, (_, hex, char) => char ?? String.fromCodePoint(parseInt(hex, 16)));
  }
  if (shown && !alternative) text = transformName(text, style, '');
  return text && (alternative || style.display !== 'inline') ? ` ${text} ` : text;
}

/**
 * The elements that a list of ids in an attribute refers to.
 * @param {Element} element
 * @param {string} attribute
 * @returns {Element[]}
 */
function ariaReferences(element, attribute) {
  const ids = element.getAttribute(attribute);
  const root = ids && element.getRootNode();
  if (!ids || !(root instanceof Document || root instanceof ShadowRoot)) return [];
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/**
 * @param {Element} element
 * @returns {readonly Element[]}
 */
function ariaLabelledBy(element) {
  const ids = element.getAttribute('aria-labelledby');
  // Setting the reflected property leaves the attribute empty.
  if (ids === '') return Reflect.get(element, 'ariaLabelledByElements') ?? [];
  return ids ? ariaReferences(element, 'aria-labelledby') : [];
}

/**
 * The element's label elements in document order. The native `labels` walks the whole page for each control.
 * @param {Element} element
 * @returns {HTMLLabelElement[]}
 */
function ariaLabelElements(element) {
  const tag = element.localName;
  if (!NAME_LABELABLE_TAGS.has(tag) && !tag.includes('-')) return [];
  const id = element.getAttribute('id');
  const labels = [...(id && ariaLabelIndex(element.getRootNode()).get(id)) || []];
  for (let label = element.closest('label'); label; label = label.parentElement?.closest('label') ?? null) {
    if (!label.hasAttribute('for')) labels.push(label);
  }
  return labels.filter((label) => label.control === element)
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/** @type {WeakMap<Node, {byTarget: Map<string, HTMLLabelElement[]>, observer: MutationObserver}>} */
const ariaLabelIndexes = new WeakMap();

/**
 * The labels of a document or shadow root by their `for`, kept until that tree changes.
 * @param {Node} root
 */
function ariaLabelIndex(root) {
  const known = ariaLabelIndexes.get(root);
  if (known && known.observer.takeRecords().length === 0) return known.byTarget;
  known?.observer.disconnect();
  /** @type {Map<string, HTMLLabelElement[]>} */
  const byTarget = new Map();
  for (const label of /** @type {ParentNode} */ (root).querySelectorAll('label')) {
    byTarget.set(label.htmlFor, [...byTarget.get(label.htmlFor) ?? [], label]);
  }
  const observer = new MutationObserver(() => {
    observer.disconnect();
    ariaLabelIndexes.delete(root);
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ['for'] });
  ariaLabelIndexes.set(root, { byTarget, observer });
  return byTarget;
}

/** Asking for this many elements' generated content costs about as much as reading typical style sheets. */
const NAME_PROBES_BEFORE_SCAN = 150;

/**
 * What mayHaveName has learnt during the current synchronous query.
 * @type {{needle: string, letters: string, probes: number, hosts: Set<Element> | null} | null}
 */
let nameQuery = null;

/**
 * A cheap test that is false only if the needle cannot be part of the element's name, written or shown.
 * A name is some of the element's texts in order, so the needle's letters must occur in them in order.
 * @param {Element} element
 * @param {string} needle
 */
function mayHaveName(element, needle) {
  if (!nameQuery) queueMicrotask(() => { nameQuery = null; });
  const query = nameQuery ??= { needle: '', letters: '', probes: 0, hosts: null };
  if (query.needle !== needle) Object.assign(query, { needle, letters: foldName(needle).replace(/[^\p{L}\p{N}]/gu, '') });
  const parent = element.parentElement;
  // Shadow trees, and what is slotted into them, are styled by sheets that the scan does not read.
  const scanned = element.getRootNode() === document && !(parent && shadowRootOf(parent));
  const sources = nameSources(element, (host) => {
    if (++query.probes === NAME_PROBES_BEFORE_SCAN) query.hosts = generatedNameHosts();
    return !scanned || !query.hosts || query.hosts.has(host);
  });
  if (sources === null) return true;
  const text = foldName(sources);
  let at = 0;
  for (const letter of query.letters) {
    at = text.indexOf(letter, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/**
 * Evens out case and composition.
 * @param {string} text
 */
function foldName(text) {
  return (/[^ -~\s]/.test(text) ? text.normalize('NFKD').toLowerCase() : text).toUpperCase();
}

/**
 * All text that could be part of the element's name, or null when some could come from elsewhere.
 * @param {Element} element
 * @param {(element: Element) => boolean} mayGenerate
 * @returns {string | null}
 */
function nameSources(element, mayGenerate) {
  const tag = element.localName;
  if (tag === 'slot' || NAME_CAPTION_TAGS.has(tag) || shadowRootOf(element)) return null;
  if ((tag !== 'button' && NAME_LABELABLE_TAGS.has(tag)) || ariaLabelElements(element).length) return null;
  let text = '';
  for (const attribute of element.getAttributeNames()) {
    if (/^(aria-(labelledby|owns|value.*)|value)$/.test(attribute)) return null;
    if (/^(aria-label|aria-placeholder|alt|label|title)$/.test(attribute)) text += element.getAttribute(attribute);
  }
  const generates = mayGenerate(element);
  if (generates) text += generatedName(element, '::before', false);
  for (let child = element.firstChild; child; child = child.nextSibling) {
    const part = child instanceof Element ? nameSources(child, mayGenerate) : child.nodeValue;
    if (part === null) return null;
    text += part;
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
  /** @type {(rules: CSSRuleList, outer: () => string) => void} */
  const scan = (rules, outer) => {
    for (let i = 0, count = rules.length; i < count; i++) {
      const rule = /** @type {Partial<CSSStyleRule & CSSImportRule>} */ (rules[i]);
      const selector = () => {
        if (rule instanceof CSSScopeRule || rule instanceof CSSKeyframesRule) return '';
        const own = rule.selectorText?.replace(/::(before|after)\b/g, ':is(*)');
        if (own === undefined || !outer()) return outer();
        return own.replace(/\\.|"(?:[^"\\]|\\.)*"|&/g, (token) => (token === '&' ? `:is(${outer()})` : token));
      };
      const content = rule.style?.getPropertyValue('content');
      if (content && content !== 'none' && /[\p{L}\p{N}]/u.test(foldName(content))) selectors.push(selector());
      const inner = rule.styleSheet?.cssRules ?? rule.cssRules;
      if (inner?.length) scan(inner, selector);
    }
  };
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) scan(sheet.cssRules, () => '*');
    if (selectors.includes('')) return null;
    return new Set(selectors.length ? document.querySelectorAll(selectors.join()) : []);
  } catch {
    return null; // A sheet from another origin cannot be read.
  }
}
