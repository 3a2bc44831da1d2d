// Follows files that are dragged onto a target. It is loaded on demand.

import { describeElement } from './describe.js';
import { giveFiles, transferOf, watchFileInput } from './files.js';
import { probePoints } from './pointer.js';
import { OPERATIONS } from './state.js';
import { currentTarget, requireEnabled } from './target.js';
import { elementAt, flatContains, flatParent, matchesCss } from './tree.js';
import { Obstacle } from './wait.js';

/**
 * @typedef {object} DropReport
 * @property {string} subject
 * @property {boolean} reached The drag has come to this document.
 * @property {boolean} welcome What is under the files would take them.
 * @property {'page' | 'input' | 'nobody'} [takenBy] Set by the drop.
 */

/** @type {{report: DropReport, point: Point, listening: AbortController} | undefined} */
let watched;

const FILE_INPUT = 'input[type=file]:enabled';

/** @param {{force?: boolean}} call */
function watchDrop({ force }) {
  endDrop();
  const target = currentTarget();
  if (!force) requireEnabled(target);
  const points = probePoints(target, undefined);
  /** @type {DropReport} */
  const report = { subject: describeElement(target), reached: false, welcome: false };
  const listening = new AbortController();
  watched = { report, point: points.find((point) => flatContains(target, elementAt(point))) ?? points[0], listening };
  for (const type of /** @type {const} */ (['dragenter', 'dragover', 'drop'])) {
    addEventListener(type, (event) => {
      report.reached = true;
      const hit = elementAt({ x: event.clientX, y: event.clientY });
      afterPage(event, hit, listening.signal, () => (type === 'drop' ? judgeDrop : judgeDrag)(event, hit, report));
    }, { capture: true, signal: listening.signal });
  }
}

/**
 * Has the last word on an event that is setting out, wherever the page stops it.
 * @param {Event} event
 * @param {Element | null} hit The event's own path leaves out closed shadow roots.
 * @param {AbortSignal} ended
 * @param {() => void} judge
 */
function afterPage(event, hit, ended, judge) {
  const path = new Set(event.composedPath());
  for (let element = hit; element; element = flatParent(element)) path.add(element).add(element.getRootNode());
  const judged = new AbortController();
  const signal = AbortSignal.any([ended, judged.signal]);
  const hear = (/** @type {Event} */ heard) => {
    if (heard !== event || !(event.cancelBubble || (event.currentTarget === window && event.eventPhase === Event.BUBBLING_PHASE))) return;
    judged.abort();
    judge();
  };
  for (const node of path) for (const capture of [true, false]) node.addEventListener(event.type, hear, { capture, signal });
  hear(event);
}

/** @type {(event: DragEvent, hit: Element | null, report: DropReport) => void} The browser opens a file that nothing takes, unless the page refuses it outright. */
function judgeDrag(event, hit, report) {
  const native = hit instanceof HTMLElement && (hit.isContentEditable || matchesCss(hit, `${FILE_INPUT}, textarea:read-write`));
  const welcome = event.defaultPrevented || native;
  if (event.type === 'dragover') report.welcome = welcome;
  if (welcome || !event.dataTransfer) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = 'none';
}

/** @type {typeof judgeDrag} */
function judgeDrop(event, hit, report) {
  if (!event.defaultPrevented && hit instanceof HTMLInputElement && matchesCss(hit, FILE_INPUT)) {
    watchFileInput({ element: hit, dropped: true });
    report.takenBy = 'input';
    return;
  }
  report.takenBy = event.defaultPrevented ? 'page' : 'nobody';
  event.preventDefault();
}

/** @type {Parameters<typeof transferOf>[0]} */
let carried = [];

/**
 * The browser drags only files on disk, so those that are written in place get events made here.
 * @param {{type: 'enter' | 'over' | 'drop', files?: typeof carried}} call Only the first has the files.
 */
function dragInPlace({ type, files = carried }) {
  carried = files;
  const hit = watched && elementAt(watched.point);
  if (!watched || !hit) return;
  const { report, point } = watched;
  const input = hit instanceof HTMLInputElement && matchesCss(hit, FILE_INPUT) ? hit : undefined;
  const name = type !== 'drop' ? `drag${type}` : report.welcome ? 'drop' : 'dragleave';
  // As in a real drag, the content is there only at the drop.
  const dataTransfer = transferOf(name === 'drop' ? files : files.map((file) => ({ ...file, base64: '' })));
  const init = { dataTransfer, clientX: point.x, clientY: point.y, bubbles: true, composed: true, cancelable: name !== 'dragleave' };
  if (!hit.dispatchEvent(new DragEvent(name, init)) || name !== 'drop' || !input) return;
  if (files.length > 1 && !input.multiple) throw new Obstacle({ message: `the file input takes one file, not ${files.length}`, fatal: true });
  giveFiles({ element: input, files });
}

function endDrop() {
  watched?.listening.abort();
  watched = undefined;
  carried = [];
}

Object.assign(OPERATIONS, { watchDrop, dragInPlace, dropReport: () => watched?.report, endDrop });
