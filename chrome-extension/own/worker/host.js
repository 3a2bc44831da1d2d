// Takes the place of worker/host.js in a person's own Chrome: all that the engine sends or hears passes a tab's gate.

/** @typedef {{targetId: string, sessionId?: string}} Address */

/** @type {Map<string, import('./gate.js').Gate>} */
export const gates = new Map();

/** Gives the engine an event that a gate has let through. @type {(address: Address, method: string, params: any) => void} */
export let tellEngine;

export const ENGINE_FILE = 'own/engine.js';
export const WORLD_NAME = chrome.runtime.getManifest().name;

/** A gate is open before the engine adopts its tab. */
export async function attach() {}

/** @param {string} targetId */
export async function detach(targetId) {
  await gates.get(targetId)?.close('the tab was let go');
}

/** @type {(targetId: string) => Promise<boolean>} None is listened to here. */
export const isSharedWorker = async () => false;

/**
 * @param {Address} address
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 * @returns {Promise<any>}
 */
export function send({ targetId, sessionId }, method, params = {}) {
  return gates.get(targetId)?.send(sessionId, method, params) ?? Promise.reject(new Error('the debugger is not attached'));
}

/** @param {typeof tellEngine} onEvent A gate ends its own tab, with the reason. */
export function listen(onEvent) {
  tellEngine = onEvent;
}

/** @param {{origin: string}} context */
export function isOwnWorld(context) {
  return context.origin === location.origin;
}

export function pageScriptCommands() {
  return [];
}

export function pageScriptSource() {
  return readScripts([ENGINE_FILE]);
}

/**
 * The first line names the files, for where text cannot be evaluated.
 * @param {string[]} files
 */
export async function readScripts(files) {
  const texts = await Promise.all(files.map(async (file) => (await fetch(`/${file}`)).text()));
  return [`// files: ${files.join(' ')}`, ...texts].join('\n');
}
