// How the window's script speaks to the worker.

const { NavigableManager } = ChromeUtils.importESModule('chrome://remote/content/shared/NavigableManager.sys.mjs');

/** @type {(method: string, params: object) => void} It has the shape of the protocol's events. */
export function report(method, params) {
  tellWorker(JSON.stringify({ method, params }));
}

/** @type {(context: any) => string | null} The protocol's id of a tab or a frame. */
export function idOf(context) {
  return NavigableManager.getIdForBrowsingContext(context);
}

/** @param {string} id */
export function contextOf(id) {
  const context = NavigableManager.getBrowsingContextById(id);
  if (!context) throw new Error('no such frame');
  return context;
}

/** @param {{userContextId: number} | undefined} attributes Flows never use the default context. */
export function isOfFlow(attributes) {
  return Boolean(attributes?.userContextId);
}
