// The style sheets of an element or a root, as parts of a trace.

/** @typedef {{add(part: Part): number, addText(owner: object, text: string): number}} Parts */
/** @typedef {{parts: Parts, length: number, last?: CSSRule, texts: number[], media: string, number: number}} Written */

/** @type {WeakMap<CSSStyleSheet, Written>} */
const written = new WeakMap();

/** @param {string} css It counts too many rather than too few. */
function countRules(css) {
  let [depth, rules] = [0, 0];
  for (const [mark] of css.matchAll(/[{};]/g)) {
    if (mark === '{') depth++;
    else if ((depth = Math.max(0, depth - Number(mark === '}'))) === 0) rules++;
  }
  return rules;
}

/**
 * The text that the page wrote is taken where it can be, since the browser's own spelling loses shorthands that hold a variable.
 * @type {(sheet: CSSStyleSheet, old: Written | undefined, parts: Parts) => number[]}
 */
function textsOf(sheet, old, parts) {
  const { cssRules: rules, ownerNode } = sheet;
  // Libraries add their rules at the end.
  const kept = old && old.length < rules.length && rules[old.length - 1] === old.last ? old : undefined;
  const source = old ? '' : ownerNode?.textContent;
  if (source && rules.length <= countRules(source)) return [parts.addText(sheet, source)];
  const text = Array.from({ length: rules.length - (kept?.length ?? 0) }, (_, i) => rules[i + (kept?.length ?? 0)].cssText).join('\n');
  return [...(kept?.texts ?? []), parts.addText(sheet, text)];
}

/** @type {(sheet: CSSStyleSheet, parts: Parts) => number} */
function numberOf(sheet, parts) {
  const known = written.get(sheet);
  const old = known?.parts === parts ? known : undefined;
  const media = sheet.media.mediaText;
  // A linked one comes from its request, and may not be readable here.
  const { length } = sheet.href ? [] : sheet.cssRules;
  const last = length ? sheet.cssRules[length - 1] : undefined;
  if (old?.length === length && old.last === last && old.media === media) return old.number;
  const texts = sheet.href ? [] : textsOf(sheet, old, parts);
  const number = parts.add(['#sheet', ['media', media, 'href', sheet.href ?? ''], texts]);
  written.set(sheet, { parts, length, last, texts, media, number });
  return number;
}

/** @type {(owner: Element | Document | ShadowRoot, parts: Parts) => number[] | undefined} A root's are those that it has adopted. */
export function sheetsOf(owner, parts) {
  if (owner instanceof Element && owner.localName !== 'style' && owner.localName !== 'link') return undefined;
  const sheets = owner instanceof Element ? [/** @type {HTMLStyleElement} */ (owner).sheet] : Array.from(owner.adoptedStyleSheets);
  return sheets.flatMap((sheet) => (sheet && !sheet.disabled ? numberOf(sheet, parts) : []));
}
