// Building blocks. Text only ever reaches the page as text nodes and attribute values.

/**
 * Makes an element from `tag.class.class`. A prop that starts with "on" is a listener, and `style` holds CSS properties.
 * Children that are null, undefined, false or empty are left out.
 * @type {(selector: string, props?: Record<string, any>, ...children: Child[]) => HTMLElement}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(' ');
  for (const [name, value] of Object.entries(props ?? {})) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style') for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, setting);
    else if (value != null) element.setAttribute(name, typeof value === 'string' ? harmless(value) : value);
  }
  return fill(element, ...children);
}

/** @type {(element: HTMLElement, ...children: Child[]) => HTMLElement} */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of /** @type {any[]} */ (children).flat(Infinity)) if (child) element.append(typeof child === 'string' ? harmless(child) : child);
  return element;
}

/** @type {(text: string) => string} Spells out the characters that hide, or that reorder the text around them. */
function harmless(text) {
  return text.replaceAll('\r\n', '\n').replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code.padStart(4, '0')}` : `\\x${code.padStart(2, '0')}`;
  });
}

/** @type {(ms: number) => string} */
export function duration(ms) {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 59950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** @type {(bytes: number) => string} */
export function byteSize(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @type {Record<string, string>} */
export const STATUS_MARKS = { failed: '✕', interrupted: '■', flaky: '~', passed: '✓', skipped: '–' };

/** @type {(status: string) => HTMLElement} */
export function statusMark(status) {
  return h(`span.mark.${status}`, { role: 'img', 'aria-label': status }, STATUS_MARKS[status]);
}

/** @type {(step: {ok: boolean, skipped?: boolean}) => string} */
export function stepStatus(step) {
  if (step.skipped) return 'skipped';
  return step.ok ? 'passed' : 'failed';
}

/** @type {(title: Child, ...content: Child[]) => HTMLElement} */
export function section(title, ...content) {
  return h('section.part', {}, h('h4', {}, title), content);
}

/** @type {(label: string, options: Child[], first: number, onChoose: (index: number) => void) => HTMLElement} A row of buttons of which one is pressed. */
export function choices(label, options, first, onChoose) {
  const buttons = options.map((option, i) => h('button', { onclick: () => choose(i) }, option));
  /** @param {number} chosen */
  function choose(chosen) {
    buttons.forEach((button, i) => button.setAttribute('aria-pressed', String(i === chosen)));
    onChoose(chosen);
  }
  choose(first);
  return h('div.choices', { role: 'group', 'aria-label': label }, buttons);
}

/** @type {(text: string | (() => string), what: string) => HTMLElement} */
export function copyButton(text, what) {
  const button = h('button.copy', { 'aria-label': `Copy ${what}`, onclick: copy }, 'Copy');
  async function copy() {
    button.textContent = await Promise.resolve().then(() => navigator.clipboard.writeText(typeof text === 'string' ? text : text())).then(() => 'Copied', () => 'Not allowed');
    setTimeout(() => (button.textContent = 'Copy'), 1500);
  }
  return button;
}

/** @type {(list: HTMLElement, item: Element) => void} Scrolls a list just enough to show an item, and leaves the page around it still. */
export function reveal(list, item) {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(0, inner.top - outer.top) || Math.max(0, inner.bottom - outer.bottom);
  list.scrollLeft += Math.min(0, inner.left - outer.left - 8) || Math.max(0, inner.right - outer.right + 8);
}

/** @type {(list: HTMLElement, item?: Element | null) => void} Makes an item the current one of its list, and the list's only stop for the Tab key. */
export function makeCurrent(list, item) {
  const focused = list.contains(document.activeElement);
  const old = list.querySelector('[aria-current]');
  old?.removeAttribute('aria-current');
  old?.setAttribute('tabindex', '-1');
  if (!(item instanceof HTMLElement)) return;
  item.setAttribute('aria-current', 'true');
  item.tabIndex = 0;
  if (focused) item.focus({ preventScroll: true });
  reveal(list, item);
}

/** @type {(move: (by: number) => void) => (event: KeyboardEvent) => void} Lets the up and down arrows move through a list. */
export function arrows(move) {
  return (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1, Home: -Infinity, End: Infinity }[event.key];
    if (!by) return;
    event.preventDefault();
    move(by);
  };
}

/** @type {(index: number, length: number) => number} */
export function clamp(index, length) {
  return Math.max(0, Math.min(length - 1, index));
}

/** @type {(kind: string, label: string, ...content: Child[]) => void} */
export function showDialog(kind, label, ...content) {
  const dialog = /** @type {HTMLDialogElement} */ (h(`dialog.${kind}`, { 'aria-label': label, onclick: () => dialog.close(), onclose: () => dialog.remove() }, content));
  document.body.append(dialog);
  dialog.showModal();
}

export function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
}
