'use strict';
// The round button: all of the toolbox that a page carries until it is first opened.

(() => {
  if (window !== top) return;
  if (globalThis.flowctlToolbox) {
    void flowctlToolbox.refresh();
    return;
  }
  const SIZE = 40;
  const DRAG_PX = 4;
  const CSS_TEXT = `
    :host { all: initial !important; display: block !important; position: fixed !important; inset: 0 auto auto 0 !important; z-index: 2147483647 !important; direction: ltr !important }
    :host::backdrop, :host::before, :host::after { display: none !important }
    @media print { :host { display: none !important } }
    .launcher { all: initial; position: fixed; box-sizing: border-box; width: ${SIZE}px; height: ${SIZE}px; border-radius: 50%; cursor: pointer; touch-action: none;
      left: calc(8px + var(--x) * (100% - ${SIZE + 16}px)); top: calc(8px + var(--y) * (100% - ${SIZE + 16}px));
      background: linear-gradient(135deg, #6d64f5, #4338ca); box-shadow: 0 2px 10px #1e1b4b55, 0 0 0 1px #fff3 inset }
    .launcher::before { content: ''; position: absolute; inset: 12px 11px 12px 13px; background: #fff;
      clip-path: polygon(0 0, 22% 0, 58% 50%, 22% 100%, 0 100%, 36% 50%, 0 0, 42% 0, 64% 0, 100% 50%, 64% 100%, 42% 100%, 78% 50%, 42% 0) }
    .launcher:hover { filter: brightness(1.12) }
    .launcher:focus-visible { outline: 2px solid #9490ff; outline-offset: 2px }`;

  const host = document.createElementNS('http://www.w3.org/1999/xhtml', 'flowctl-ui');
  const root = host.attachShadow({ mode: 'closed' });
  const watcher = new MutationObserver(() => settle());
  /** @type {'shown' | 'away' | 'off'} It is away while the tab is driven. */
  let state = 'off';
  let absences = 0;
  /** @type {Element | null} The root element that the button was built under. */
  let builtUnder = null;
  /** @type {Promise<unknown> | undefined} */
  let loading;

  /** @type {ToolboxLauncher} */
  const launcher = (globalThis.flowctlToolbox = {
    host,
    root,
    own: false,
    preferences: { language: '', shortcut: 'Alt+Shift+KeyF', place: { x: 1, y: 0.9 } },
    async ask(request, values) {
      const { value, error } = await chrome.runtime.sendMessage({ ...values, toolbox: request });
      if (error) throw new Error(error);
      return value;
    },
    shortcutOf: (event) => [event.ctrlKey && 'Ctrl', event.altKey && 'Alt', event.shiftKey && 'Shift', event.metaKey && 'Meta', event.code].filter(Boolean).join('+'),
    async refresh() {
      const greeting = await launcher.ask('greet').catch(() => ({ state: 'off' }));
      Object.assign(launcher.preferences, greeting.preferences);
      launcher.own = greeting.own;
      become(greeting.state);
      if (greeting.hasRun && state === 'shown' && !launcher.panel) (await panel())?.show('run-flow');
    },
    async without(work) {
      absences++;
      settle();
      try {
        return await work();
      } finally {
        absences--;
        settle();
      }
    },
  });

  async function panel() {
    await (loading ??= launcher.ask('load').catch((error) => {
      loading = undefined;
      console.warn('flowctl: the toolbox did not load: %s', error.message);
    }));
    return launcher.panel;
  }

  /** @param {typeof state} next */
  function become(next) {
    state = next;
    if (state === 'off') launcher.panel?.end();
    settle();
  }

  /** Puts the toolbox where it belongs now. A modal dialog makes all that is outside it inert. */
  function settle() {
    watcher.disconnect();
    if (state !== 'shown' || absences) {
      host.remove();
      return;
    }
    watcher.observe(document, { childList: true });
    if (!(document.documentElement instanceof HTMLElement)) return;
    // It must not come before the body. A document that document.write has reopened may never end, so it waits only once.
    if (!builtUnder && document.readyState === 'loading') {
      document.addEventListener('readystatechange', settle, { once: true });
      return;
    }
    if (builtUnder !== document.documentElement) build();
    const modal = Array.from(document.querySelectorAll('dialog:modal')).at(-1);
    const parent = modal ?? document.documentElement;
    if (host.parentNode !== parent) parent.append(host);
    if (!host.matches(':popover-open') && host.popover) host.showPopover();
    for (let node = /** @type {Node | null} */ (parent); node; node = node.parentNode) watcher.observe(node, { childList: true });
    placeButton();
  }

  function placeButton() {
    const { style } = /** @type {HTMLElement} */ (root.firstElementChild);
    style.setProperty('--x', String(launcher.preferences.place.x));
    style.setProperty('--y', String(launcher.preferences.place.y));
    launcher.panel?.place();
  }

  /** Runs again after document.open, which removes the listeners of the window and of every element. */
  function build() {
    builtUnder = document.documentElement;
    host.popover = 'manual';
    host.setAttribute('toolbox', '');
    if (!root.adoptedStyleSheets.length) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(CSS_TEXT);
      root.adoptedStyleSheets = [sheet];
    }
    root.replaceChildren(roundButton());
    addEventListener('keydown', hearKey, true);
    addEventListener('toggle', hearToggle, true);
    addEventListener('pageshow', hearReturn);
    // The page's own shortcuts and click-away handlers are not meant.
    for (const type of ['click', 'pointerdown', 'pointerup', 'mousedown', 'mouseup', 'keydown', 'keyup', 'keypress', 'input', 'paste', 'focusin']) root.addEventListener(type, keepInside);
    launcher.panel?.draw();
  }

  function roundButton() {
    const button = Object.assign(document.createElement('button'), { className: 'launcher', type: 'button', title: 'flowctl' });
    /** @type {Point | undefined} */
    let pressed;
    let dragged = false;
    /** @type {(at: number, room: number) => number} */
    const share = (at, room) => Math.min(1, Math.max(0, (at - 8 - SIZE / 2) / (room - SIZE - 16)));
    button.addEventListener('pointerdown', ({ isTrusted, x, y, pointerId }) => {
      if (!isTrusted) return;
      [pressed, dragged] = [{ x, y }, false];
      button.setPointerCapture(pointerId);
    });
    button.addEventListener('pointermove', ({ isTrusted, x, y }) => {
      if (!isTrusted || !pressed || !(dragged ||= Math.hypot(x - pressed.x, y - pressed.y) > DRAG_PX)) return;
      launcher.preferences.place = { x: share(x, innerWidth), y: share(y, innerHeight) };
      placeButton();
    });
    button.addEventListener('lostpointercapture', () => {
      pressed = undefined;
      if (dragged) void launcher.ask('prefer', { change: { place: launcher.preferences.place } });
    });
    button.addEventListener('click', async ({ isTrusted, detail }) => {
      if (isTrusted && !(dragged && detail)) (await panel())?.toggle();
    });
    return button;
  }

  /** @param {Event} event */
  function keepInside(event) {
    event.stopPropagation();
  }

  /** @param {Event} event */
  function hearToggle({ target }) {
    if (target instanceof HTMLDialogElement) settle();
  }

  /** @param {PageTransitionEvent} event The rules may have changed while the page was in the back/forward cache. */
  function hearReturn({ persisted }) {
    if (persisted) void launcher.refresh();
  }

  /** @param {KeyboardEvent} event */
  function hearKey(event) {
    if (!event.isTrusted || !host.isConnected) return;
    if (!launcher.panel?.takesKey(event)) {
      if (event.repeat || launcher.shortcutOf(event) !== launcher.preferences.shortcut) return;
      void panel().then((loaded) => loaded?.toggle());
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  chrome.runtime.onMessage.addListener((message, _sender, answer) => {
    if (message?.toolbox === 'flow') launcher.panel?.undoStyles();
    if (message?.toolbox === 'away' || message?.toolbox === 'flow') become('away');
    else if (message?.toolbox === 'refresh') void launcher.refresh();
    else return;
    answer();
  });
  void launcher.refresh();
})();
