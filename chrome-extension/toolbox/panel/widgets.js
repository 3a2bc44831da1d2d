// What the panel is built from. Text is only ever set as text, and only a person's own input is acted on.

import { copyText, make } from '../../page/ui.js';
import { showProblem } from './panel.js';

const COPIED_MS = 1500;

export function speaksChinese() {
  return (flowctlToolbox.preferences.language || navigator.language).startsWith('zh');
}

/**
 * @param {string} english
 * @param {string} chinese
 */
export function say(english, chinese) {
  return speaksChinese() ? chinese : english;
}

/**
 * @template {keyof HTMLElementEventMap} Type
 * @param {HTMLElement} element
 * @param {Type} type
 * @param {(event: HTMLElementEventMap[Type]) => unknown} handle
 */
export function onTrusted(element, type, handle) {
  element.addEventListener(type, (event) => event.isTrusted && void attempt(() => handle(event)));
}

/** @param {() => unknown} work What goes wrong is shown in the panel. */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    showProblem(/** @type {Error} */ (error).message);
  }
}

/**
 * @param {Content | Content[]} label
 * @param {(button: HTMLButtonElement) => unknown} act It is not called again until it has ended.
 * @param {string} [className]
 */
export function makeButton(label, act, className = 'action') {
  const button = make('button', { type: 'button', className }, ...[label].flat());
  onTrusted(button, 'click', async () => {
    if (button.ariaBusy) return;
    showProblem('');
    button.ariaBusy = 'true';
    try {
      await act(button);
    } finally {
      button.ariaBusy = null;
    }
  });
  return button;
}

/**
 * A page can edit whatever field has focus with execCommand. Its input event is trusted, but no beforeinput comes first.
 * @param {'input' | 'textarea'} tag
 * @param {string} label
 * @param {{submit?: (text: string) => unknown, changed?: () => unknown, value?: string}} [options] Enter submits.
 */
export function makeField(tag, label, { submit, changed, value = '' } = {}) {
  const field = make(tag, { placeholder: label, ariaLabel: label, spellcheck: false, value });
  let typed = field.value;
  /** @type {InputEvent | undefined} */
  let announced;
  const accept = () => {
    typed = field.value;
    changed?.();
  };
  onTrusted(field, 'beforeinput', (event) => {
    announced = event;
    if (!event.cancelable || !event.data || !(event.inputType === 'insertFromPaste' || event.data.includes('\n'))) return;
    // The browser would report such an edit in parts, which could not be told from a page's.
    event.preventDefault();
    field.setRangeText(event.data, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
    accept();
  });
  onTrusted(field, 'input', (event) => {
    const { inputType, data } = /** @type {InputEvent} */ (event);
    // While the announcement is still being dispatched, an edit is the work of one of its listeners.
    const real = announced?.eventPhase === Event.NONE && !announced.defaultPrevented && announced.inputType === inputType && (announced.data ?? '') === (data ?? '');
    announced = undefined;
    if (real) accept();
    else field.value = typed;
  });
  if (submit) onTrusted(field, 'keydown', ({ key, isComposing }) => key === 'Enter' && !isComposing && submit(typed));
  return { field, text: () => typed };
}

/** @param {...Content} children */
export function makeRow(...children) {
  return make('div', 'row', ...children);
}

/**
 * @param {string} text
 * @param {'' | 'good' | 'warn' | 'bad'} [tone]
 */
export function makeNote(text, tone = '') {
  return make('p', `note ${tone}`, text);
}

/**
 * @param {string} label
 * @param {string} text
 */
export function makeCopyButton(label, text) {
  return makeButton(label, async (button) => {
    if (!(await copyText(text))) throw new Error(say('The browser refused the clipboard. Select the text and copy it.', '浏览器拒绝访问剪贴板，请手动选择并复制。'));
    button.textContent = say('Copied', '已复制');
    setTimeout(() => (button.textContent = label), COPIED_MS);
  }, 'small');
}

/**
 * @param {string} name
 * @param {() => Blob | Promise<Blob>} content
 */
export function makeSaveButton(name, content) {
  return makeButton(say('Save', '保存'), async () => {
    const href = URL.createObjectURL(await content());
    make('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }, 'small');
}

/**
 * @param {string} title
 * @param {Content[]} actions
 * @param {Content} body
 */
export function makeCard(title, actions, body) {
  return make('section', 'card', make('header', '', make('h3', '', title), ...actions), body);
}
