// Makes the events of a native drag where the browser begins one but cannot carry it on. It is loaded on demand.

import { giveFiles } from './files.js';
import { OPERATIONS } from './state.js';
import { elementAt, flatClosest, matchesCss } from './tree.js';

/** @typedef {{items: [string, string][], effectAllowed: DataTransfer['effectAllowed']}} Cargo */
/** @typedef {{type: DragInput['type'], point: Point, modifiers: number, cargo?: Cargo}} DragCall */

const SETTLING_TURNS = 20;

/** @type {{source: EventTarget, transfer: DataTransfer} | undefined} A drag that began in this document. */
let begun;
/** @type {Element | null} */
let over = null;
let effect = 'none';
/** @type {HTMLInputElement | undefined} It holds the files that come from outside the browser. */
let fileHolder;
/** @type {AbortController | undefined} */
let catching;

/** @type {(target: EventTarget, type: string, call: Omit<DragCall, 'type'>, dataTransfer: DataTransfer, relatedTarget?: Element | null) => boolean} Whether the page cancelled it. */
function fire(target, type, { point, modifiers }, dataTransfer, relatedTarget) {
  const [altKey, ctrlKey, metaKey, shiftKey] = [1, 2, 4, 8].map((bit) => Boolean(modifiers & bit));
  const cancelable = type !== 'dragleave' && type !== 'dragend';
  const init = { bubbles: true, composed: true, cancelable, clientX: point.x, clientY: point.y, altKey, ctrlKey, metaKey, shiftKey, relatedTarget, dataTransfer };
  return !target.dispatchEvent(new DragEvent(type, init));
}

/** @type {(cargo?: Cargo, isSealed?: boolean) => DataTransfer} Until the drop a page learns only the types. */
function transferOf(cargo, isSealed) {
  const transfer = new DataTransfer();
  for (const [type, data] of cargo?.items ?? []) transfer.setData(type, isSealed ? '' : data);
  for (const file of cargo ? [] : fileHolder?.files ?? []) transfer.items.add(file);
  transfer.effectAllowed = cargo?.effectAllowed ?? 'all';
  return transfer;
}

/** @type {(transfer: DataTransfer) => Cargo} */
const cargoOf = (transfer) => ({ items: Array.from(transfer.types, (type) => [type, transfer.getData(type)]), effectAllowed: transfer.effectAllowed });

/** @param {{on: boolean}} call Meanwhile the browser's own dragstart gives way to one whose data can be kept. */
function catchDrags({ on }) {
  catching?.abort();
  if (!on) return;
  catching = new AbortController();
  addEventListener('dragstart', (event) => {
    if (!event.isTrusted || !event.dataTransfer) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const point = { x: event.clientX, y: event.clientY };
    const source = flatClosest(elementAt(point), (each) => each instanceof HTMLElement && each.draggable) ?? event.composedPath()[0];
    const transfer = transferOf(cargoOf(event.dataTransfer));
    if (fire(source, 'dragstart', { point, modifiers: 0 }, transfer)) return;
    begun = { source, transfer };
    source.dispatchEvent(new PointerEvent('pointercancel', { bubbles: true, composed: true, pointerType: 'mouse', isPrimary: true }));
    /** @type {any} */ (globalThis).flowctlSend('drag', JSON.stringify(cargoOf(transfer)));
  }, { capture: true, signal: catching.signal });
}

/** @type {(allowed: string, wanted: string) => boolean} */
const allows = (allowed, wanted) => wanted !== 'none' && (/^(all|uninitialized)$/.test(allowed) || allowed.toLowerCase().includes(wanted));

/**
 * @param {DragCall} call
 * @returns {{effect: string} | {frame: Element, point: Point}} With a frame, the drag is over that, at a point of its viewport.
 */
function dragOver(call) {
  const { type, point, cargo } = call;
  const transfer = transferOf(cargo, true);
  const hit = type === 'cancel' ? null : elementAt(point);
  const isFrame = hit && matchesCss(hit, 'iframe, frame');
  const [left, entered] = [over, isFrame ? null : hit];
  if (entered !== left) {
    if (entered) fire(entered, 'dragenter', call, transfer, left);
    if (left) fire(left, 'dragleave', call, transfer, entered);
    [over, effect] = [entered, 'none'];
  }
  if (isFrame) {
    const { x, y } = hit.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(hit);
    return { frame: hit, point: { x: point.x - x - hit.clientLeft - parseFloat(paddingLeft), y: point.y - y - hit.clientTop - parseFloat(paddingTop) } };
  }
  if (!entered || type === 'enter') return { effect };
  const takesFiles = `input[type=file]${transfer.files.length > 1 ? '[multiple]' : ''}:enabled`;
  const input = !cargo && matchesCss(entered, takesFiles) ? /** @type {HTMLInputElement} */ (entered) : undefined;
  if (type === 'over') {
    transfer.dropEffect = /** @type {const} */ (['move', 'copy', 'link']).find((each) => allows(transfer.effectAllowed, each)) ?? 'none';
    const welcome = fire(entered, 'dragover', call, transfer) || input;
    effect = welcome && allows(transfer.effectAllowed, transfer.dropEffect) ? transfer.dropEffect : 'none';
    return { effect };
  }
  const dropped = Object.assign(transferOf(cargo, effect === 'none'), { dropEffect: effect });
  over = null;
  const cancelled = fire(entered, effect === 'none' ? 'dragleave' : 'drop', call, dropped);
  if (input && !cancelled) giveFiles({ element: input, files: dropped.files });
  void seal(dropped);
  return { effect };
}

/** @param {DataTransfer} transfer A real one is emptied once its event, and the promises that were settled in it, are over. */
async function seal(transfer) {
  for (let i = 0; i < SETTLING_TURNS; i++) await undefined;
  transfer.clearData();
}

/** @param {DragCall & {effect: DataTransfer['dropEffect']}} call */
function dragFromHere(call) {
  if (!begun) return;
  const { source, transfer } = begun;
  const ended = call.type === 'drop' || call.type === 'cancel';
  if (ended) [begun, transfer.dropEffect] = [undefined, call.effect];
  fire(source, ended ? 'dragend' : 'drag', call, transfer);
}

function newFileHolder() {
  return (fileHolder = Object.assign(document.createElement('input'), { type: 'file', multiple: true }));
}

Object.assign(OPERATIONS, { catchDrags, dragOver, dragFromHere, newFileHolder });
