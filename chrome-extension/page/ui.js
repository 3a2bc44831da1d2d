// What the toolbox, the recorder's bar and the extension's own pages are built with.

/** @typedef {Node | string | false | undefined} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties Or its class.
 * @param {...Content} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === 'string' ? { className: properties } : properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/**
 * @param {Element} element
 * @param {HTMLElement} frame
 */
export function frameAround(element, frame) {
  const { left, top, width, height } = element.getBoundingClientRect();
  Object.assign(frame.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  return frame;
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the browser took it.
 */
export async function copyText(text) {
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) return true;
  // A page on plain http has no clipboard API.
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('copy', fill, true);
  const copied = document.execCommand('copy');
  removeEventListener('copy', fill, true);
  return copied;
}
