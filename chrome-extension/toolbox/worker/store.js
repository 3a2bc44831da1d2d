// What the toolbox remembers. It is kept apart from chrome.storage, whose every change has the allowlist applied again.

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function shelf() {
  if (!database) {
    const opening = indexedDB.open('toolbox');
    opening.onupgradeneeded = () => opening.result.createObjectStore('values');
    database = outcomeOf(opening);
  }
  return (await database).transaction('values', 'readwrite').objectStore('values');
}

/** @param {string} key */
export async function recall(key) {
  return outcomeOf((await shelf()).get(key));
}

/**
 * @param {string} key
 * @param {(value: any) => unknown} change Undefined removes the value.
 */
export async function revise(key, change) {
  const values = await shelf();
  const value = change(await outcomeOf(values.get(key)));
  await (value === undefined ? outcomeOf(values.delete(key)) : outcomeOf(values.put(value, key)));
}
