// Web storage and the clipboard.

import { Obstacle } from './wait.js';

/** @param {{area?: string, key?: string, value?: string | null}} call */
export function useStorage({ area, key, value }) {
  const storage = area === 'session' ? sessionStorage : localStorage;
  if (key === undefined) {
    // Spreading would miss an item that is named as a method is, such as "key".
    const names = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '');
    return Object.fromEntries(names.map((name) => [name, storage.getItem(name)]));
  }
  if (value === undefined) return storage.getItem(key);
  return value === null ? storage.removeItem(key) : storage.setItem(key, value);
}

/** @param {{text?: string}} call */
export function useClipboard({ text }) {
  if (!navigator.clipboard) throw new Obstacle({ message: 'the clipboard is open only to https and localhost pages', fatal: true });
  return text === undefined ? navigator.clipboard.readText() : navigator.clipboard.writeText(text);
}
