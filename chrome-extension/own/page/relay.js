'use strict';
// Joins the extension's own world to capture.js in the page's: the lines that flows write, and the order to stop.

(() => {
  const KEY = Symbol.for('flowctl.relay');
  if (KEY in globalThis) return;
  Reflect.set(globalThis, KEY, true);

  /** @param {object} message */
  const tell = (message) => dispatchEvent(new CustomEvent('flowctl-capture', { detail: JSON.stringify(message) }));
  for (const level of /** @type {const} */ (['debug', 'log', 'info', 'warn', 'error'])) {
    const write = console[level];
    console[level] = (...values) => {
      write(...values);
      tell({ level, text: String(values.at(-1)) });
    };
  }
  chrome.runtime.onMessage.addListener((message) => {
    if (message === 'stop') tell({ stop: true });
  });
})();
