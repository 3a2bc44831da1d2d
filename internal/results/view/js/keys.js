// The keys of a page, and the dialog that lists them.

import { h, showDialog } from './dom.js';

/** @typedef {[key: string, meaning: string, action: () => unknown, other?: string]} Key */

/** @type {Record<string, string>} */
const ARROWS = { ArrowRight: '→', ArrowLeft: '←' };

/** @param {Key[]} keys */
export function showKeys(keys) {
  showDialog('keys', 'Keys', h('h2', {}, 'Keys'),
    h('dl', {}, keys.map(([key, meaning, , other]) => [h('dt', {}, h('kbd', {}, key), other && h('kbd', {}, ARROWS[other])), h('dd', {}, meaning)])));
}

/** @type {(keys: Key[], filter: HTMLElement, showList: () => void) => void} */
export function listenForKeys(keys, filter, showList) {
  document.addEventListener('keydown', (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog')) return;
    if (target === filter ? event.key === 'Enter' || event.key === 'ArrowDown' : event.key === 'Escape') {
      event.preventDefault();
      const enlarged = document.querySelector('.enlarged .enlarge');
      if (enlarged instanceof HTMLElement) enlarged.click();
      else showList();
    }
    const isTyping = target.matches('textarea, input:not([type=checkbox], [type=range])');
    const scrollsSideways = event.key.startsWith('Arrow') && target.matches('input, .source, .outline, .table, .quoted');
    const action = !isTyping && !scrollsSideways && keys.find(([key, , , other]) => event.key === key || event.key === other)?.[2];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
