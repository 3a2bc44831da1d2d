// The only module of the step path that calls chrome.*.

/** @typedef {{targetId: string, sessionId?: string}} Address */

/** @param {string} targetId */
export function attach(targetId) {
  return chrome.debugger.attach({ targetId }, '1.3');
}

/** @param {string} targetId */
export function detach(targetId) {
  return chrome.debugger.detach({ targetId });
}

/** @param {string} targetId */
export async function isSharedWorker(targetId) {
  return (await chrome.debugger.getTargets()).some(({ id, type }) => id === targetId && type === 'worker');
}

/**
 * @param {Address} address
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 * @returns {Promise<any>}
 */
export function send(address, method, params) {
  return chrome.debugger.sendCommand(address, method, params).catch((/** @type {Error} */ error) => {
    // The protocol's errors arrive as JSON.
    throw new Error(error.message.startsWith('{') ? JSON.parse(error.message).message : error.message);
  });
}

/**
 * @param {(address: Address, method: string, params: any) => void} onEvent
 * @param {(targetId: string) => void} onDetach
 */
export function listen(onEvent, onDetach) {
  chrome.debugger.onEvent.addListener((address, method, params) => onEvent(/** @type {Address} */ (address), method, params));
  chrome.debugger.onDetach.addListener(({ targetId }) => onDetach(/** @type {string} */ (targetId)));
}

/** The name of the isolated world in which the page scripts arrive by themselves. */
export const WORLD_NAME = chrome.runtime.getManifest().name;

/** @param {{name: string, origin: string}} context */
export function isOwnWorld(context) {
  return context.origin === location.origin;
}

/**
 * The commands that bring the page scripts to every later document. Here the manifest does.
 * @returns {[string, Record<string, unknown>][]}
 */
export function pageScriptCommands() {
  return [];
}

/** @type {Promise<string> | undefined} */
let source;

/** The page scripts as one text, for documents that they do not reach by themselves. */
export function pageScriptSource() {
  const files = chrome.runtime.getManifest().content_scripts?.[0].js ?? [];
  source ??= readScripts(files);
  return source;
}

/**
 * @param {string[]} files Relative to the extension's folder.
 * @returns {Promise<string>} Their text, joined.
 */
export async function readScripts(files) {
  return (await Promise.all(files.map(async (file) => (await fetch(`/${file}`)).text()))).join('\n');
}

/** @returns {Promise<{url: string}>} Where the broker that started this browser listens. */
export async function managedSettings() {
  return (await fetch('/managed.json')).json();
}

/** Without credentials a challenge would wait for ever at the browser's sign-in prompt. */
export function refuseAuthPrompts() {
  chrome.webRequest.onAuthRequired.addListener(() => ({ cancel: true }), { urls: ['<all_urls>'] }, ['blocking']);
}
