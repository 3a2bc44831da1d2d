// Lets the person point at an element. A sheet over the page takes the input, so the page's elements get none of it.

import { describeElement } from '../../page/describe.js';
import { shorten } from '../../page/strings.js';
import { beginLook, elementAt, flatParent } from '../../page/tree.js';
import { frameAround, make } from '../../page/ui.js';
import { scrollingContainer } from './elements.js';
import { onTrusted, say } from './widgets.js';

/** @type {{current?: {takesKey: (key: string) => boolean, cancel: () => void}}} */
export const picker = {};

/** @returns {Promise<{element: Element, point: Point} | undefined>} Undefined if the person gives up. */
export function pickElement() {
  picker.current?.cancel();
  const { host, root } = flowctlToolbox;
  const frame = make('div', { className: 'frame', hidden: true });
  const subject = make('code', '');
  const help = say('Click to pick · ↑ parent · Enter confirms · Esc cancels', '点击选取 · ↑ 父元素 · Enter 确认 · Esc 取消');
  const sheet = make('div', 'sheet themed', frame, make('div', 'hint', subject, help));
  /** @type {Element | null} */
  let element = null;
  let point = { x: -1, y: -1 };
  /** @param {Element | null} next */
  const mark = (next) => {
    element = next;
    frame.hidden = !next;
    subject.textContent = next && shorten(describeElement(next, false), 80);
    if (next) frameAround(next, frame);
  };
  /** @param {Point} at */
  const follow = ({ x, y }) => {
    point = { x, y };
    beginLook();
    sheet.style.pointerEvents = 'none';
    mark(elementAt(point));
    sheet.style.pointerEvents = '';
  };
  return new Promise((resolve) => {
    /** @param {Element | null} chosen */
    const finish = (chosen) => {
      picker.current = undefined;
      sheet.remove();
      host.removeAttribute('picking');
      resolve(chosen ? { element: chosen, point } : undefined);
    };
    picker.current = {
      cancel: () => finish(null),
      takesKey(key) {
        if (key === 'ArrowUp') mark(element && (flatParent(element) ?? element));
        else if (key === 'Enter' || key === 'Escape') finish(key === 'Enter' ? element : null);
        else return false;
        return true;
      },
    };
    onTrusted(sheet, 'pointermove', (event) => Math.hypot(event.x - point.x, event.y - point.y) > 2 && follow(event));
    onTrusted(sheet, 'click', (event) => {
      if (Math.hypot(event.x - point.x, event.y - point.y) > 3) follow(event);
      finish(element);
    });
    onTrusted(sheet, 'wheel', (event) => {
      // The browser would scroll only the document, as the sheet is in no container of the page's.
      const container = scrollingContainer(element);
      if (container) event.preventDefault();
      container?.scrollBy(event.deltaX, event.deltaY);
      follow(event);
    });
    host.setAttribute('picking', '');
    root.append(sheet);
  });
}

/** @param {Element} element It is scrolled to and framed for a moment. */
export function pointOut(element) {
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  flashFrame(element, 1800);
}

/**
 * @param {Element} element
 * @param {number} ms
 */
export function flashFrame(element, ms) {
  const frame = frameAround(element, make('div', 'frame flash'));
  flowctlToolbox.root.append(frame);
  frame.animate({ opacity: [1, 1, 0] }, { duration: ms, fill: 'forwards' });
  setTimeout(() => frame.remove(), ms);
}
