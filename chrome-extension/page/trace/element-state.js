// What an element shows that neither its attributes nor its children say.

import { isCustomTag } from '../tree.js';

const PICTURE_PIXELS = 2e6;
const LIVELY = new Set(['input', 'textarea', 'select', 'dialog', 'canvas', 'video', 'img', 'style', 'link', 'iframe', 'frame']);
const HIDDEN_VALUE = '••••••••';

/** @type {WeakMap<Element, string>} */
export const frameIds = new WeakMap();
/** @type {WeakSet<Element>} A field stays secret when the page reveals it. */
const secretFields = new WeakSet();
/** @type {WeakMap<Element, string>} */
const lastValues = new WeakMap();
let hidesChanges = false;

/** @type {(element: Element, selector: string) => boolean} */
const matches = (element, selector) => Element.prototype.matches.call(element, selector);

/** @param {Element} element */
export function isLively(element) {
  return LIVELY.has(element.localName) || Element.prototype.hasAttribute.call(element, 'popover');
}

/** @param {boolean} on A page may spread a secret over several fields, or format it, and then no search would find it. */
export function hideChangedValues(on) {
  hidesChanges = on;
}

/** @type {(field: HTMLInputElement | HTMLTextAreaElement) => Shown | undefined} */
function stateOfField(field) {
  const { type, value } = field;
  if (type === 'password' || (hidesChanges && value && value !== lastValues.get(field))) secretFields.add(field);
  lastValues.set(field, value);
  if (field instanceof HTMLInputElement && (type === 'checkbox' || type === 'radio')) return { checked: field.checked, mixed: field.indeterminate || undefined };
  if (type === 'hidden' || type === 'file' || !value) return undefined;
  return { value: secretFields.has(field) ? HIDDEN_VALUE.slice(0, field.maxLength > 0 ? field.maxLength : undefined) : value };
}

/** @type {(element: Element) => Shown | undefined} */
function stateOfKind(element) {
  if (isCustomTag(element) && !matches(element, ':defined')) return { undefined: true };
  if (!isLively(element)) return undefined;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return stateOfField(element);
  if (element instanceof HTMLSelectElement) return { selected: Array.from(element.selectedOptions, ({ index }) => index) };
  if (element instanceof HTMLImageElement) return { src: element.currentSrc, size: element.srcset || element.parentElement?.localName === 'picture' ? sizeOf(element) : undefined };
  if (element instanceof HTMLCanvasElement || element instanceof HTMLVideoElement) return { size: sizeOf(element) };
  if (frameIds.has(element)) return { frame: frameIds.get(element) };
  if (matches(element, ':modal')) return { layer: 'modal' };
  return matches(element, ':popover-open') ? { layer: 'popover' } : undefined;
}

/** @param {Element} element */
function sizeOf(element) {
  const { width, height } = getComputedStyle(element);
  return [width, height];
}

/** @type {(element: Element) => Shown | undefined} */
export function stateOf(element) {
  const shown = stateOfKind(element);
  const { scrollLeft, scrollTop } = element;
  const isScrolled = (scrollLeft > 0 || scrollLeft < 0 || scrollTop > 0 || scrollTop < 0) && element !== document.scrollingElement;
  return isScrolled ? { ...shown, scroll: [scrollLeft, scrollTop] } : shown;
}

/** @type {(element: Element) => string | undefined} A data URL of what no request brought. It is undefined for what the page may not read either. */
export function pictureOf(element) {
  const [width, height] = element instanceof HTMLCanvasElement ? [element.width, element.height]
    : element instanceof HTMLVideoElement ? [element.videoWidth, element.videoHeight]
      : element instanceof HTMLImageElement && element.currentSrc.startsWith('blob:') ? [element.naturalWidth, element.naturalHeight] : [0, 0];
  if (!width || !height || !element.checkVisibility()) return undefined;
  const scale = Math.min(1, Math.sqrt(PICTURE_PIXELS / (width * height)));
  const copy = /** @type {HTMLCanvasElement} */ (document.createElementNS('http://www.w3.org/1999/xhtml', 'canvas'));
  Object.assign(copy, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  try {
    copy.getContext('2d')?.drawImage(/** @type {HTMLCanvasElement} */ (element), 0, 0, copy.width, copy.height);
    return copy.toDataURL(element instanceof HTMLVideoElement ? 'image/jpeg' : 'image/png');
  } catch {
    return undefined;
  }
}
