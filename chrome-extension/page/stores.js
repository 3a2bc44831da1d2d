'use strict';
// Web storage and the clipboard.

/** @param {{area?: string, key?: string, value?: string | null}} call */
function useStorage({ area, key, value }) {
  const storage = area === 'session' ? sessionStorage : localStorage;
  if (key === undefined) return { ...storage };
  if (value === undefined) return storage.getItem(key);
  return value === null ? storage.removeItem(key) : storage.setItem(key, value);
}

/** @param {{text?: string}} call */
function useClipboard({ text }) {
  if (!navigator.clipboard) throw new Obstacle({ message: 'the clipboard is open only to https and localhost pages', fatal: true });
  return text === undefined ? navigator.clipboard.readText() : navigator.clipboard.writeText(text);
}
