// The DevTools protocol in the headless shell, through the binding that the worker's page was given.

/** @typedef {{targetId: string, sessionId?: string, client: TransportClient}} Address */

/** @type {{url: string, scripts: Record<string, string>, hooks: string}} */
export const shellSettings = Reflect.get(globalThis, 'shellSettings');

const WORLD_NAME = 'flowctl';
const SCAN_BINDING = 'flowctlScan';

/** @type {Map<string, string>} The session of each attached tab. */
const tabSessions = new Map();
/** @type {Map<string, Address>} Those of tabs and frames, by session. */
const addresses = new Map();
/** @type {Map<number, {sessionId?: string, resolve: (result: any) => void, reject: (error: Error) => void}>} */
const pending = new Map();
let lastId = 0;

/**
 * @param {string | undefined} sessionId
 * @param {string} method
 * @param {object} [params]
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
  if (method === 'Target.attachedToTarget') addresses.set(params.sessionId, { ...address, sessionId: params.sessionId });
  if (method === 'Runtime.bindingCalled' && params.name === SCAN_BINDING) scanForClosedRoots(sessionId, params.executionContextId, params.payload).catch(() => {});
  else address.client.hear(address.sessionId, method, params);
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
    address.client.detached();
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
  await call(sessionId, 'Runtime.callFunctionOn', { objectId, functionDeclaration: '(token, ...roots) => flowctlFinishScan(token, roots)', arguments: [{ value: token }, ...found] });
}

/**
 * @param {any} node A DOM.Node.
 * @returns {number[]}
 */
function closedRootsIn({ shadowRootType, backendNodeId, shadowRoots = [], children = [] }) {
  return [...(shadowRootType === 'closed' ? [backendNodeId] : []), ...[...shadowRoots, ...children].flatMap(closedRootsIn)];
}

/** @type {Transport} */
export const shellTransport = {
  async attach(targetId, client) {
    const { sessionId } = await call(undefined, 'Target.attachToTarget', { targetId, flatten: true });
    tabSessions.set(targetId, sessionId);
    addresses.set(sessionId, { targetId, client });
  },
  detach: (targetId) => call(undefined, 'Target.detachFromTarget', { sessionId: tabSessions.get(targetId) }),
  send(targetId, sessionId = tabSessions.get(targetId), method, params) {
    // With no session the command would go to the whole browser.
    return sessionId && addresses.has(sessionId) ? call(sessionId, method, params) : Promise.reject(new Error('The debugger is not attached.'));
  },
  isSharedWorker: (targetId) => call(undefined, 'Target.getTargetInfo', { targetId }).then(({ targetInfo }) => targetInfo.type === 'shared_worker', () => false),
  worldName: WORLD_NAME,
  isOwnWorld: ({ name }) => name === WORLD_NAME,
  pageScriptCommands: [
    ['Runtime.addBinding', { name: SCAN_BINDING, executionContextName: WORLD_NAME }],
    ['Page.addScriptToEvaluateOnNewDocument', { source: shellSettings.scripts['flowrun.js'], worldName: WORLD_NAME, runImmediately: true }],
    ['Page.addScriptToEvaluateOnNewDocument', { source: shellSettings.hooks, runImmediately: true }],
  ],
  readScript: async (file) => shellSettings.scripts[file],
};
