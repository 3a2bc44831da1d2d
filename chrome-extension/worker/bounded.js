// Collections that a page cannot flood.

/** @type {<T>(list: T[], item: T, limit: number) => void} Keeps the latest items. */
export function remember(list, item, limit) {
  list.push(item);
  if (list.length > limit) list.shift();
}

/** @type {<K, V>(map: Map<K, V>, key: K, value: V, limit: number) => void} Keeps the latest keys. */
export function keep(map, key, value, limit) {
  map.set(key, value);
  if (map.size > limit) map.delete(/** @type {any} */ (map.keys().next().value));
}
