// Drives Chromium through the DevTools protocol.

import { CAPABILITIES } from '../../generated.js';
import { documentGone, Failure, ignore } from '../../problems.js';
import { learnOwnHints } from './client-hints.js';
import { explain } from './errors.js';
import { commandsFor } from './input.js';
import { commitOf } from './page-events.js';
import { SPARE_WORLD_NAME } from './setup.js';
import { Target } from './target.js';

const LOST_CONTEXT = /context|navigated|closed|detached|not attached|session with given id|no target|crashed|promise was collected/i;
const SCRIPTLESS = 'page/scriptless.js';
/** It runs on the blank page, where navigator.clipboard may be missing. */
const COPY_NOTHING = `addEventListener('copy', (event) => { event.clipboardData.setData('text/plain', ''); event.preventDefault(); }, { once: true });
  document.execCommand('copy')`;

/** @type {(world: World) => Channel} */
const channelOf = (world) => /** @type {Channel} */ (world.source);

/** @type {(reply: {result: any, exceptionDetails?: any}) => Outcome} */
const outcomeOf = ({ result, exceptionDetails: details }) => (details ? { thrown: String(details.exception?.description ?? details.text) } : { value: result.value });

/** @type {(world: World, method: string, params: object) => Promise<any>} */
function sendInto(world, method, params) {
  return world.whileAlive(() => channelOf(world).send(method, params).catch((error) => Promise.reject(LOST_CONTEXT.test(error.message) ? documentGone() : error)));
}

/** @type {(world: World, expression: string, options?: object) => Promise<{result: any, exceptionDetails?: any}>} */
function evaluate(world, expression, options) {
  return sendInto(world, 'Runtime.evaluate', { expression, uniqueContextId: world.id, awaitPromise: true, returnByValue: true, ...options });
}

/** @type {(world: World, backendNodeId: ElementRef, functionDeclaration: string) => Promise<any>} */
async function callOnElement(world, backendNodeId, functionDeclaration) {
  const channel = channelOf(world);
  const executionContextId = channel.contexts.keys().find((each) => channel.contexts.get(each)?.id === world.id);
  if (executionContextId === undefined) throw documentGone();
  const { object: { objectId } } = await channel.send('DOM.resolveNode', { backendNodeId, executionContextId });
  return channel.send('Runtime.callFunctionOn', { objectId, functionDeclaration, awaitPromise: true, returnByValue: true });
}

/** @param {World} world The page scripts need help where the page's own are turned off. */
async function prepareScriptless(world) {
  if (!world.scripts.has(SCRIPTLESS) && !(await world.driver.hasEngine(world))) throw documentGone();
  await world.load(SCRIPTLESS);
}

/** @type {(transport: Transport, id: string, isWorker?: boolean) => Driver} A shared or service worker has a driver of its own. */
export function cdpDriver(transport, id, isWorker = false) {
  const target = new Target(transport, id, isWorker);
  const send = target.top.send.bind(target.top);
  /** @type {(method: string, params: object) => Promise<boolean>} */
  const accepts = (method, params) => send(method, params).then(({ success }) => success !== false, () => false);
  /** @type {Promise<unknown> | undefined} */
  let started;
  return {
    id,
    capabilities: CAPABILITIES,
    missing: 'another browser',
    attach: (client) => transport.attach(id, Object.assign(target, { client })),
    start(catchUp) {
      started = target.start(target.top);
      if (catchUp) target.catchUp(target.top);
      return started;
    },
    apply: (keys) => (keys.includes('locale') ? learnOwnHints().then(() => target.apply(keys)) : target.apply(keys)),
    async framesStarted() {
      while (target.catchingUp.size) await Promise.all(target.catchingUp);
    },
    reconnecting: () => target.reconnecting,
    stop: () => void (target.stopped = true),
    detach: () => transport.detach(id),
    explain,

    async call(world, operation, call, element) {
      if (target.client.setup.javascript === false) await prepareScriptless(world);
      const [name, values] = [JSON.stringify(operation), JSON.stringify(call)];
      const { value, thrown } = outcomeOf(await (element
        ? callOnElement(world, element, `function () { return flowrun(${name},{...${values},element:this}); }`)
        : evaluate(world, `flowrun(${name},${values})`)));
      // A caller that took the frame's world as it was may have come before the scripts.
      if (thrown !== undefined) throw thrown.includes('flowrun is not defined') ? documentGone() : new Failure(`flowrun.js failed: ${thrown}`);
      return value;
    },
    async load(world, file) {
      const { thrown } = outcomeOf(await evaluate(world, await transport.readScript(file)));
      if (thrown !== undefined) throw new Failure(`${file} failed: ${thrown}`);
    },
    hasEngine: async (world) => (await evaluate(world, 'typeof flowrun')).result.value === 'function',
    createWorld: (world) => channelOf(world).send('Page.createIsolatedWorld', { frameId: world.frame.id, worldName: SPARE_WORLD_NAME }),
    evaluate: (world, expression, keepPolicy) => evaluate(world, expression, keepPolicy ? { allowUnsafeEvalBlockedByCSP: false } : {}).then(outcomeOf),
    async keepFunction(world, expression) {
      const { result: { objectId } } = await evaluate(world, expression, { returnByValue: false });
      return () => channelOf(world).send('Runtime.callFunctionOn', { objectId, functionDeclaration: 'function () { return this(); }', awaitPromise: true }).then(outcomeOf);
    },
    syntaxError: async (expression) => outcomeOf({ result: {}, ...await send('Runtime.compileScript', { expression, sourceURL: '', persistScript: false }) }).thrown,
    workersIdle: () => Promise.allSettled(Array.from(target.channels.values(), (channel) => (
      channel.isWorker && channel.send('Runtime.evaluate', { expression: 'new Promise((done) => setTimeout(done))', awaitPromise: true })))),

    async element(world, name) {
      const { result: { objectId } } = await evaluate(world, `flowrun.state.${name}`, { returnByValue: false });
      const { node } = await channelOf(world).send('DOM.describeNode', { objectId, depth: 0 }).catch(ignore) ?? await Promise.reject(documentGone());
      return { ref: node.backendNodeId, frameId: node.frameId };
    },
    frameElement: async (parent, frameId) => (await channelOf(parent).send('DOM.getFrameOwner', { frameId })).backendNodeId,
    setFiles: (world, backendNodeId, files) => channelOf(world).send('DOM.setFileInputFiles', { backendNodeId, files }),

    // Commands keep their order, so none waits for the one before.
    perform: (gesture) => Promise.all(gesture.flatMap(commandsFor).map(([method, params]) => send(method, params))),
    interceptDrags: (enabled) => send('Input.setInterceptDrags', { enabled }),

    navigate: (url) => send('Page.navigate', { url }).then(({ loaderId, errorText, isDownload }) => ({ documentId: loaderId, error: errorText, isDownload })),
    reload: () => send('Page.reload'),
    stopLoading: () => send('Page.stopLoading'),
    watchIdle: (enabled) => send('Page.setLifecycleEventsEnabled', { enabled }),
    async address() {
      // So that no later address goes unheard.
      if (!started) await send('Page.enable');
      return commitOf((await send('Page.getFrameTree')).frameTree.frame).url;
    },
    history: () => send('Page.getNavigationHistory').then(({ currentIndex, entries }) => ({ index: currentIndex, entries })),
    goTo: (entryId) => send('Page.navigateToHistoryEntry', { entryId }),
    clearHistory: () => send('Page.resetNavigationHistory'),
    bringToFront: () => send('Page.bringToFront'),
    close: () => (isWorker ? send('Runtime.evaluate', { expression: 'close()' }) : send('Page.close')),

    layout: () => send('Page.getLayoutMetrics').then(({ cssContentSize: { width, height }, cssVisualViewport: { pageX, pageY } }) => ({ x: pageX, y: pageY, width, height })),
    picture: async ({ format, quality, clip, beyondViewport }) => (
      await send('Page.captureScreenshot', { format, quality, clip: clip && { ...clip, scale: 1 }, captureBeyondViewport: beyondViewport })).data,

    cookies: async (url) => (await send('Network.getCookies', { urls: [url] })).cookies,
    setCookie: ({ sameSite, ...cookie }) => accepts('Network.setCookie', { ...cookie, sameSite: sameSite ? sameSite[0].toUpperCase() + sameSite.slice(1).toLowerCase() : undefined }),
    // Loopback may set a Secure cookie over HTTP, but the debugger may not say that it did.
    restoreCookie: (/** @type {any} */ cookie) => accepts('Network.setCookies', {
      cookies: [{ ...cookie, expires: cookie.session ? undefined : cookie.expires, sourceScheme: cookie.secure ? 'Secure' : cookie.sourceScheme }],
    }),
    deleteCookie: (/** @type {any} */ { name, domain, path, partitionKey }) => send('Network.deleteCookies', { name, domain, path, partitionKey }),
    clearCookies: () => send('Network.clearBrowserCookies'),
    clearStorage: (origin) => Promise.all([origin && send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }), send('Network.clearBrowserCache')]),
    clearClipboard: () => send('Runtime.evaluate', { expression: COPY_NOTHING, userGesture: true }),
  };
}
