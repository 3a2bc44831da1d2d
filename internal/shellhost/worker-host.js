// Takes the place of worker/host.js. It reaches the browser through the binding that its page was given.

/** @typedef {{targetId: string, sessionId?: string}} Address */

/** @type {{url: string, pageScripts: string, shadowHook: string, onDemand: Record<string, string>}} */
const settings = /** @type {any} */ (globalThis).hostSettings;

const SCAN_BINDING = 'flowctlScan';

/** @type {Map<string, string>} The session of each attached tab. */
const tabSessions = new Map();
/** @type {Map<string, Address>} Those of tabs and frames, by session. */
const addresses = new Map();
/** @type {Map<number, {sessionId?: string, resolve: (result: any) => void, reject: (error: Error) => void}>} */
const pending = new Map();
let lastId = 0;

/** @type {{onEvent: (address: Address, method: string, params: any) => void, onDetach: (targetId: string) => void} | undefined} */
let listener;

/**
 * @param {string | undefined} sessionId
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 * @returns {Promise<any>}
 */
function call(sessionId, method, params) {
  // The binding may be replaced while this page loads, but not once the broker has asked for anything.
  const binding = /** @type {any} */ (globalThis).cdp;
  binding.onmessage = receive;
  return new Promise((resolve, reject) => {
    pending.set(++lastId, { sessionId, resolve, reject });
    binding.send(JSON.stringify({ id: lastId, sessionId, method, params }));
  });
}

/** @param {string} text The browser escapes whatever is not ASCII, so its bytes need no decoding. */
function receive(text) {
  const { id, result, error, sessionId, method, params } = JSON.parse(text);
  if (method) {
    hear(sessionId, method, params);
    return;
  }
  const caller = pending.get(id);
  pending.delete(id);
  if (error) caller?.reject(new Error(error.message));
  else caller?.resolve(result);
}

/**
 * @param {string} sessionId
 * @param {string} method
 * @param {any} params
 */
function hear(sessionId, method, params) {
  const address = addresses.get(sessionId);
  if (method === 'Target.detachedFromTarget') forget(params.sessionId);
  if (!address) return;
  if (method === 'Target.attachedToTarget') addresses.set(params.sessionId, { targetId: address.targetId, sessionId: params.sessionId });
  if (method === 'Runtime.bindingCalled' && params.name === SCAN_BINDING) scanForClosedRoots(sessionId, params.executionContextId, params.payload).catch(() => {});
  else listener?.onEvent(address, method, params);
}

/**
 * The browser never answers the calls of a session that has ended.
 * @param {string} sessionId
 */
function forget(sessionId) {
  const address = addresses.get(sessionId);
  if (!address) return;
  addresses.delete(sessionId);
  if (!address.sessionId) {
    for (const [other, { targetId }] of addresses) if (targetId === address.targetId) forget(other);
    tabSessions.delete(address.targetId);
    listener?.onDetach(address.targetId);
  }
  for (const [id, caller] of pending) {
    if (caller.sessionId !== sessionId) continue;
    pending.delete(id);
    caller.reject(new Error('Detached while handling command.'));
  }
}

/**
 * Hands a document the closed shadow roots that its parser made, which no script can see.
 * @param {string} sessionId
 * @param {number} contextId
 * @param {string} token
 */
async function scanForClosedRoots(sessionId, contextId, token) {
  const { result: { objectId } } = await call(sessionId, 'Runtime.evaluate', { expression: 'document', contextId });
  const { outerHTML } = await call(sessionId, 'DOM.getOuterHTML', { objectId, includeShadowDOM: true });
  const tree = outerHTML.includes('shadowrootmode="closed"') ? (await call(sessionId, 'DOM.describeNode', { objectId, depth: -1, pierce: true })).node : {};
  const roots = await Promise.allSettled(closedRootsIn(tree).map((backendNodeId) => call(sessionId, 'DOM.resolveNode', { backendNodeId, executionContextId: contextId })));
  const found = roots.flatMap((root) => (root.status === 'fulfilled' ? [{ objectId: root.value.object.objectId }] : []));
  await call(sessionId, 'Runtime.callFunctionOn', { objectId, functionDeclaration: '(token, ...roots) => finishScan(token, roots)', arguments: [{ value: token }, ...found] });
}

/**
 * @param {any} node A DOM.Node.
 * @returns {number[]}
 */
function closedRootsIn({ shadowRootType, backendNodeId, shadowRoots = [], children = [] }) {
  return [...(shadowRootType === 'closed' ? [backendNodeId] : []), ...[...shadowRoots, ...children].flatMap(closedRootsIn)];
}

/** @param {string} targetId */
export async function attach(targetId) {
  const { sessionId } = await call(undefined, 'Target.attachToTarget', { targetId, flatten: true });
  tabSessions.set(targetId, sessionId);
  addresses.set(sessionId, { targetId });
}

/** @param {string} targetId */
export async function detach(targetId) {
  await call(undefined, 'Target.detachFromTarget', { sessionId: tabSessions.get(targetId) });
}

/** @param {string} targetId */
export function isSharedWorker(targetId) {
  return call(undefined, 'Target.getTargetInfo', { targetId }).then(({ targetInfo }) => targetInfo.type === 'shared_worker', () => false);
}

/**
 * @param {Address} address
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 * @returns {Promise<any>}
 */
export function send({ targetId, sessionId = tabSessions.get(targetId) }, method, params) {
  // With no session the command would go to the whole browser.
  if (!sessionId || !addresses.has(sessionId)) return Promise.reject(new Error('The debugger is not attached.'));
  return call(sessionId, method, params);
}

/**
 * @param {(address: Address, method: string, params: any) => void} onEvent
 * @param {(targetId: string) => void} onDetach
 */
export function listen(onEvent, onDetach) {
  listener = { onEvent, onDetach };
}

export const WORLD_NAME = 'flowctl';

/** @param {{name: string}} context */
export function isOwnWorld(context) {
  return context.name === WORLD_NAME;
}

/** @returns {[string, Record<string, unknown>][]} */
export function pageScriptCommands() {
  return [
    ['Runtime.addBinding', { name: SCAN_BINDING, executionContextName: WORLD_NAME }],
    ['Page.addScriptToEvaluateOnNewDocument', { source: settings.pageScripts, worldName: WORLD_NAME, runImmediately: true }],
    ['Page.addScriptToEvaluateOnNewDocument', { source: settings.shadowHook, runImmediately: true }],
  ];
}

export async function pageScriptSource() {
  return settings.pageScripts;
}

/** @param {string[]} files */
export async function readScripts(files) {
  return files.map((file) => settings.onDemand[file]).join('\n');
}

export async function managedSettings() {
  return settings;
}

/** The shell has no sign-in prompt to wait at. */
export function refuseAuthPrompts() {}
