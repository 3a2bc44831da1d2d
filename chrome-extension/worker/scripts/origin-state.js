// Saves and restores an origin's storage. Both functions are stringified and run on a document of that origin,
// so they use nothing from outside themselves.

/**
 * A value as JSON can carry it: itself, or a list that starts with its type.
 * Objects are `['ref', n]`, an index into their record's `objects`, which keeps cycles and shared parts.
 * @typedef {null | boolean | number | string | any[]} Packed
 */

/**
 * @typedef {object} StoreState
 * @property {string} name
 * @property {string | string[] | null} keyPath
 * @property {boolean} autoIncrement
 * @property {number} nextKey What the key generator gives next; 0 without one.
 * @property {{name: string, keyPath: string | string[], unique: boolean, multiEntry: boolean}[]} indexes
 * @property {{key: Packed, value: Packed, objects: any[][]}[]} records
 */

/**
 * @typedef {object} OriginState
 * @property {Packed[][]} localStorage Pairs of key and value.
 * @property {Packed[][]} sessionStorage
 * @property {{name: string, version: number, stores: StoreState[]}[]} databases
 * @property {string[]} warnings Each names a record that was left out, and why.
 */

/** @returns {Promise<OriginState>} */
export async function saveOriginState() {
  const WAIT_MS = 10_000;
  /** @type {string[]} */
  const warnings = [];

  /** @type {<T>(request: IDBRequest<T>, database: string) => Promise<T>} */
  const resultOf = (request, database) => new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`IndexedDB "${database}" is still busy after ${WAIT_MS / 1000} s`)), WAIT_MS);
    request.onsuccess = request.onerror = () => {
      clearTimeout(timer);
      if (request.error) reject(new Error(`IndexedDB "${database}": ${request.error.message}`));
      else resolve(request.result);
    };
  });

  /** @param {ArrayBuffer} buffer */
  function toBase64(buffer) {
    const bytes = new Uint8Array(buffer);
    let binary = '';
    for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return btoa(binary);
  }

  /**
   * Compressed text often has lone surrogates, which UTF-8 cannot carry.
   * @param {string} text
   */
  const packString = (text) => (/\p{Cs}/u.test(text) ? ['escaped', JSON.stringify(text)] : text);

  /**
   * @param {any} object
   * @param {(value: unknown) => Packed} pack
   * @returns {Promise<any[]>}
   */
  async function packObject(object, pack) {
    const type = Object.prototype.toString.call(object).slice(8, -1);
    switch (type) {
      case 'Object':
        return [type, Object.entries(object).map((entry) => entry.map(pack))];
      case 'Array':
        return [type, Object.entries(object).map((entry) => entry.map(pack)), object.length];
      case 'Map':
        return [type, [...object].map((entry) => entry.map(pack))];
      case 'Set':
        return [type, [...object].map(pack)];
      case 'Date': case 'Boolean': case 'Number': case 'String': case 'BigInt':
        return [type, pack(object.valueOf())];
      case 'RegExp':
        return [type, pack(object.source), object.flags];
      case 'Error':
        return [type, ['message', 'stack', 'cause'].filter((key) => key in object).map((key) => [key, pack(object[key])]), object.name];
      case 'DOMException':
        return [type, pack(object.message), object.name];
      case 'ArrayBuffer':
        return [type, toBase64(object)];
      case 'Blob': case 'File':
        return [type, toBase64(await object.arrayBuffer()), object.type, object.name ?? '', object.lastModified ?? 0];
      case 'ImageData':
        return [type, pack(object.data), object.width, object.height, object.colorSpace];
      case 'CryptoKey': {
        if (!object.extractable) throw new Error('a CryptoKey that is not extractable');
        const { name, hash, namedCurve, length } = object.algorithm;
        const key = await crypto.subtle.exportKey('jwk', object);
        return [type, JSON.stringify({ key, algorithm: { name, hash, namedCurve, length }, usages: object.usages })];
      }
      default:
        if (!ArrayBuffer.isView(object)) throw new Error(`a ${type}`);
        return ['View', pack(object.buffer), type, object.byteOffset, Reflect.get(object, 'length') ?? object.byteLength];
    }
  }

  /** @type {(key: unknown, value: unknown) => Promise<StoreState['records'][number]>} */
  const packRecord = async (key, value) => {
    /** @type {Map<unknown, number>} */
    const places = new Map();
    /** @type {(item: unknown) => Packed} */
    const pack = (item) => {
      if (typeof item === 'string') return packString(item);
      if (item === null || typeof item === 'boolean') return item;
      if (Object.is(item, -0)) return ['number', '-0'];
      if (typeof item === 'number' && Number.isFinite(item)) return item;
      if (typeof item !== 'object') return [typeof item, String(item)];
      if (!places.has(item)) places.set(item, places.size);
      return ['ref', places.get(item)];
    };
    const packed = { key: pack(key), value: pack(value) };
    const objects = [];
    // The loop also visits the objects that packing adds to the map.
    for (const object of places.keys()) objects.push(await packObject(object, pack));
    return { ...packed, objects };
  };

  /**
   * A key generator outlives deleted records, and shows its state only by being used.
   * @type {(database: IDBDatabase, name: string) => Promise<number>}
   */
  const peekNextKey = async (database, name) => {
    const transaction = database.transaction(name, 'readwrite');
    const request = transaction.objectStore(name).add({});
    request.addEventListener('success', () => transaction.abort());
    return resultOf(request, database.name).then(Number, () => 0);
  };

  /** @type {(database: IDBDatabase, name: string) => Promise<StoreState>} */
  const saveStore = async (database, name) => {
    const store = database.transaction(name).objectStore(name);
    const indexes = [...store.indexNames].map((indexName) => {
      const { keyPath, unique, multiEntry } = store.index(indexName);
      return { name: indexName, keyPath, unique, multiEntry };
    });
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys(), database.name), resultOf(store.getAll(), database.name)]);
    const records = [];
    for (const [at, key] of keys.entries()) {
      try {
        records.push(await packRecord(key, values[at]));
      } catch (error) {
        const reason = error instanceof Error ? error.message : error;
        warnings.push(`IndexedDB "${database.name}", store "${name}": left out record ${JSON.stringify(key)}, which cannot be copied: ${reason}`);
      }
    }
    const nextKey = store.autoIncrement ? await peekNextKey(database, name) : 0;
    return { name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, nextKey, indexes, records };
  };

  const databases = [];
  for (const { name = '' } of await indexedDB.databases()) {
    const database = await resultOf(indexedDB.open(name), name);
    try {
      const stores = [];
      for (const storeName of database.objectStoreNames) stores.push(await saveStore(database, storeName));
      databases.push({ name, version: database.version, stores });
    } finally {
      database.close();
    }
  }

  /** @param {Storage} storage */
  const saveArea = (storage) => Array.from({ length: storage.length }, (_, at) => {
    const key = storage.key(at) ?? '';
    return [packString(key), packString(storage.getItem(key) ?? '')];
  });
  return { localStorage: saveArea(localStorage), sessionStorage: saveArea(sessionStorage), databases, warnings };
}

/**
 * Writes a snapshot's items over the origin's own, and replaces the databases that it names.
 * @param {OriginState} snapshot
 * @returns {Promise<void>}
 */
export async function loadOriginState(snapshot) {
  const WAIT_MS = 10_000;
  const globals = /** @type {Record<string, any>} */ (globalThis);

  /** @type {(request: IDBOpenDBRequest) => Promise<IDBDatabase>} */
  const resultOf = (request) => new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`another page still has it open after ${WAIT_MS / 1000} s`)), WAIT_MS);
    request.addEventListener('upgradeneeded', () => clearTimeout(timer));
    request.onsuccess = request.onerror = () => {
      clearTimeout(timer);
      if (request.error) reject(request.error);
      else resolve(request.result);
    };
  });

  /** @param {string} text */
  function fromBase64(text) {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes.buffer;
  }

  /** @type {(packed: Packed, objects?: unknown[]) => any} */
  const unpack = (packed, objects = []) => {
    if (!Array.isArray(packed)) return packed;
    const [type, content] = packed;
    if (type === 'ref') return objects[content];
    if (type === 'escaped') return JSON.parse(content);
    if (type === 'number') return Number(content);
    return type === 'bigint' ? BigInt(content) : undefined;
  };

  /**
   * Makes an object; a container is left empty.
   * @type {(packed: any[], objects: unknown[]) => unknown}
   */
  const create = ([type, content, ...more], objects) => {
    switch (type) {
      case 'Object': case 'Map': case 'Set':
        return new globals[type]();
      case 'Array':
        return new Array(more[0]);
      case 'Boolean': case 'Number': case 'String': case 'BigInt':
        return Object(unpack(content));
      case 'Date': case 'RegExp': case 'DOMException':
        return new globals[type](unpack(content), ...more);
      case 'Error':
        return new globals[more[0]]();
      case 'ArrayBuffer':
        return fromBase64(content);
      case 'Blob':
        return new Blob([fromBase64(content)], { type: more[0] });
      case 'File':
        return new File([fromBase64(content)], more[1], { type: more[0], lastModified: more[2] });
      case 'View':
        return new globals[more[0]](unpack(content, objects), more[1], more[2]);
      case 'ImageData':
        return new ImageData(unpack(content, objects), more[0], more[1], { colorSpace: more[2] });
      case 'CryptoKey': {
        const { key, algorithm, usages } = JSON.parse(content);
        return crypto.subtle.importKey('jwk', key, algorithm, true, usages);
      }
      default:
        throw new Error(`unknown type ${type} in the saved state`);
    }
  };

  /** @param {StoreState['records'][number]} record */
  async function unpackRecord(record) {
    /** @type {any[]} */
    const objects = new Array(record.objects.length);
    // A buffer must exist before a view of it, and a view before an image of it.
    const rank = (/** @type {number} */ at) => ['View', 'ImageData'].indexOf(record.objects[at][0]);
    for (const at of [...objects.keys()].sort((a, b) => rank(a) - rank(b))) objects[at] = await create(record.objects[at], objects);
    const value = (/** @type {Packed} */ packed) => unpack(packed, objects);
    for (const [at, [type, content]] of record.objects.entries()) {
      if (type === 'Set') {
        for (const item of content) objects[at].add(value(item));
      } else if (type === 'Map') {
        for (const [key, item] of content) objects[at].set(value(key), value(item));
      } else if (type === 'Object' || type === 'Array' || type === 'Error') {
        // Assignment would take "__proto__" for the prototype.
        for (const [key, item] of content) {
          Object.defineProperty(objects[at], value(key), { value: value(item), enumerable: true, writable: true, configurable: true });
        }
      }
    }
    return { key: value(record.key), value: value(record.value) };
  }

  /** @type {(database: IDBDatabase, saved: StoreState, records: {key: IDBValidKey, value: unknown}[]) => void} */
  const createStore = (database, { name, keyPath, autoIncrement, nextKey, indexes }, records) => {
    const store = database.createObjectStore(name, { keyPath, autoIncrement });
    if (nextKey > 1) {
      // Only using a key moves the generator past it.
      const last = nextKey - 1;
      if (typeof keyPath === 'string') store.put(keyPath.split('.').reduceRight((inner, part) => ({ [part]: inner }), /** @type {unknown} */ (last)));
      else store.put(null, last);
      store.delete(last);
    }
    for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
    for (const { key, value } of records) store.put(value, keyPath === null ? key : undefined);
  };

  /** @param {OriginState['databases'][number]} saved */
  async function loadDatabase({ name, version, stores }) {
    // Unpacked first: a transaction ends as soon as it is left waiting.
    const records = await Promise.all(stores.map((store) => Promise.all(store.records.map(unpackRecord))));
    await resultOf(indexedDB.deleteDatabase(name));
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => stores.forEach((store, at) => createStore(request.result, store, records[at]));
    (await resultOf(request)).close();
  }

  for (const [key, value] of snapshot.localStorage) localStorage.setItem(unpack(key), unpack(value));
  for (const [key, value] of snapshot.sessionStorage) sessionStorage.setItem(unpack(key), unpack(value));
  for (const database of snapshot.databases) {
    await loadDatabase(database).catch((error) => {
      throw new Error(`cannot restore IndexedDB "${database.name}": ${error.message}`, { cause: error });
    });
  }
}
