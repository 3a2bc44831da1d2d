// The recorder's bar, and the outline of what "assert this" points at.

import { adoptSheet } from '../tree.js';
import { copyText, frameAround, make } from '../ui.js';
import { recording, tellRecorder } from './steps.js';

const WORDS = navigator.language.startsWith('zh')
  ? { recording: '录制中', paused: '已暂停', asserting: '点击元素', stopped: '已停止', pause: '暂停', resume: '继续', assert: '添加断言', stop: '停止', copy: '复制', copied: '已复制', save: '保存', close: '关闭', move: '移动工具条' }
  : { recording: 'Recording', paused: 'Paused', asserting: 'Click an element', stopped: 'Stopped', pause: 'Pause', resume: 'Resume', assert: 'Assert this', stop: 'Stop', copy: 'Copy', copied: 'Copied', save: 'Save', close: 'Close', move: 'Move the bar' };

const HOST_STYLE = 'all: initial; position: fixed; inset-inline: 0; margin: auto; width: max-content; z-index: 2147483647; display: block;';
const STYLE = `
  .bar { display: flex; align-items: center; gap: 4px; padding: 4px; border: 1px solid #64748b; border-radius: 10px; direction: ltr;
    background: #0f172a; color: #f8fafc; font: 13px/1 system-ui, sans-serif; box-shadow: 0 2px 12px #0006; user-select: none; }
  .status { width: 150px; white-space: nowrap; }
  .status::before { content: ''; display: inline-block; width: 9px; height: 9px; margin: 0 7px; border-radius: 50%; background: #94a3b8; }
  .recording .status::before { background: #f43f5e; }
  .asserting .status::before { background: #38bdf8; }
  button { width: 84px; height: 28px; padding: 0; border: 0; border-radius: 6px; background: #334155; color: inherit; font: inherit; cursor: pointer; }
  button:hover { background: #475569; }
  button[aria-pressed=true] { background: #0369a1; }
  button[name=move] { width: 28px; background: none; }
  .outline { position: fixed; z-index: -1; outline: 2px solid #0284c7; background: #38bdf833; pointer-events: none; }`;

/** @type {{host: HTMLElement, bar: HTMLElement, outline: HTMLElement, drawn: string} | undefined} */
let barParts;

function buildBar() {
  const host = document.createElement('flowctl-ui');
  const root = host.attachShadow({ mode: 'closed' });
  adoptSheet([root], STYLE);
  const bar = make('div', { role: 'toolbar', ariaLabel: 'flowctl' });
  const outline = make('div', { className: 'outline', hidden: true });
  host.popover = 'manual';
  root.append(bar, outline);
  return { host, bar, outline, drawn: '' };
}

export function drawBar() {
  if (!(document.documentElement instanceof HTMLElement)) return;
  const parts = (barParts ??= buildBar());
  const { host, bar } = parts;
  const { mode, steps, atTop, yaml } = recording.view;
  if (!host.isConnected) document.documentElement.append(host);
  // The top layer stacks by time, so the bar must come again after a modal dialog.
  const drawn = JSON.stringify([mode, steps, atTop, Boolean(document.querySelector(':modal'))]);
  if (drawn === parts.drawn && host.matches(':popover-open')) return;
  parts.drawn = drawn;
  host.style.cssText = `${HOST_STYLE} ${atTop ? 'top' : 'bottom'}: 12px;`.replaceAll(';', ' !important;');
  host.togglePopover(false);
  host.togglePopover(true);
  bar.className = `bar ${window === top ? mode : ''}`;
  bar.style.display = window === top ? '' : 'none';
  const status = make('span', { className: 'status', role: 'status' }, mode === 'asserting' ? WORDS.asserting : `${WORDS[mode]} · ${steps}`);
  /** @type {(keyof typeof WORDS)[]} */
  const kept = yaml === undefined ? [] : ['copy', 'save'];
  /** @type {typeof kept} */
  const names = mode === 'stopped' ? [...kept, 'close'] : [...kept, mode === 'paused' ? 'resume' : 'pause', 'assert', 'stop'];
  bar.replaceChildren(barButton('move'), status, ...names.map(barButton));
}

/** @param {keyof typeof WORDS} name */
function barButton(name) {
  const button = make('button', { name, textContent: name === 'move' ? '↕' : WORDS[name] });
  if (name === 'move') button.title = button.ariaLabel = WORDS.move;
  if (name === 'assert') button.ariaPressed = String(recording.view.mode === 'asserting');
  button.addEventListener('click', (event) => event.isTrusted && useBarButton(button));
  return button;
}

export function removeBar() {
  barParts?.host.remove();
}

/**
 * The bar is found by its place, because a modal dialog makes it inert.
 * @param {MouseEvent} event
 * @returns {HTMLElement | undefined} The button under the pointer, or else the bar.
 */
export function barPartAt({ clientX: x, clientY: y }) {
  if (!barParts?.host.isConnected) return undefined;
  return [...barParts.bar.querySelectorAll('button'), barParts.bar].find((part) => {
    const { left, right, top: upper, bottom } = part.getBoundingClientRect();
    return x >= left && x < right && y >= upper && y < bottom;
  });
}

/** @param {HTMLButtonElement} button */
export function useBarButton(button) {
  const { yaml = '', mode } = recording.view;
  if (button.name === 'copy') {
    void copyText(yaml).then((copied) => copied && (button.textContent = WORDS.copied));
  } else if (button.name === 'save') {
    const href = URL.createObjectURL(new Blob([yaml], { type: 'application/yaml' }));
    make('a', { href, download: 'recording.yaml' }).click();
    URL.revokeObjectURL(href);
  } else {
    tellRecorder({ control: button.name === 'assert' && mode === 'asserting' ? 'resume' : button.name });
  }
}

/** @param {Element | null} element */
export function outlineElement(element) {
  if (element) drawBar();
  if (!barParts) return;
  barParts.outline.hidden = !element;
  if (element) frameAround(element, barParts.outline);
}
