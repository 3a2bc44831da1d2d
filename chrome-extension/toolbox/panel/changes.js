// Changes to the page, each with the way back.

import { adoptSheet, allRoots } from '../../page/tree.js';
import { drawFooter } from './panel.js';

/** @type {Map<string, PageChanges>} By the tool that made them. */
export const changesInForce = new Map();

export class PageChanges {
  /** @type {(() => void)[]} */
  undos = [];

  /** @param {() => void} undo */
  onUndo(undo) {
    this.undos.push(undo);
  }

  undo() {
    for (const undo of this.undos.splice(0).reverse()) undo();
  }

  /**
   * Inline and important, which no rule of the page outranks.
   * @param {Element} element
   * @param {Record<string, string>} properties Longhands.
   */
  style(element, properties) {
    const { style } = /** @type {HTMLElement} */ (element);
    for (const [name, value] of Object.entries(properties)) {
      const [old, priority] = [style.getPropertyValue(name), style.getPropertyPriority(name)];
      if (old === value && priority) continue;
      style.setProperty(name, value, 'important');
      this.onUndo(() => {
        // What the page has set since is newer than what was kept.
        if (style.getPropertyValue(name) === value) style.setProperty(name, old, priority);
        if (element.getAttribute('style') === '') element.removeAttribute('style');
      });
    }
  }

  /**
   * @param {Element} element
   * @param {string} name
   * @param {string | null} value Null removes it.
   */
  attribute(element, name, value) {
    /** @param {string | null} text */
    const set = (text) => (text === null ? element.removeAttribute(name) : element.setAttribute(name, text));
    const old = element.getAttribute(name);
    set(value);
    this.onUndo(() => set(old));
  }

  /** @param {string} css For the document and its shadow trees. In a layer, its important rules outrank the page's unlayered ones. */
  sheet(css) {
    this.onUndo(adoptSheet(allRoots(), `@layer { ${css} }`));
  }

  /** @param {string[]} types Events that the page's handlers no longer hear, and so cannot cancel. */
  mute(types) {
    const undone = new AbortController();
    /** @param {Event} event */
    const stop = (event) => event.target !== flowctlToolbox.host && event.stopImmediatePropagation();
    for (const type of types) addEventListener(type, stop, { capture: true, passive: true, signal: undone.signal });
    this.onUndo(() => undone.abort());
  }
}

/** @param {string} toolId */
export function changesOf(toolId) {
  const changes = changesInForce.get(toolId) ?? new PageChanges();
  changesInForce.set(toolId, changes);
  drawFooter();
  return changes;
}

/** @param {string[]} [toolIds] */
export function undoChanges(toolIds = Array.from(changesInForce.keys()).reverse()) {
  for (const id of toolIds) {
    changesInForce.get(id)?.undo();
    changesInForce.delete(id);
  }
  drawFooter();
}
