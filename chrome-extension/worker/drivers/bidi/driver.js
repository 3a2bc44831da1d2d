// Drives Firefox through WebDriver BiDi.

import { CAPABILITIES } from '../../generated.js';
import { documentGone, Failure, ignore } from '../../problems.js';
import { readScript } from './connection.js';
import { cookiesFor, deleteCookies, setCookie } from './cookies.js';
import { catchDrags } from './drag.js';
import { explain } from './errors.js';
import { SANDBOX } from './firefox.js';
import { perform } from './input.js';
import { navigate } from './navigation.js';
import { valueOf } from './values.js';

/** The protocol runs nothing in a worker, so it is given this long for what it has been sent. */
const WORKER_MS = 100;

/** After these the engine takes it that the page's requests so far have been heard. */
const SETTLING = new Set(['aim', 'awaitQueuedTasks', 'focus', 'prepareSelect', 'prepareTyping', 'settle']);

/** @type {(reply: {result?: any, exceptionDetails?: any}) => Outcome} */
const outcomeOf = ({ result, exceptionDetails }) => (exceptionDetails ? { thrown: exceptionDetails.text } : { value: valueOf(result) });

/** @type {(target: import('./target.js').Target) => Driver} */
export function bidiDriver(target) {
  const { id, context, connection } = target;
  /** @type {(world: World, expression: string, options?: object) => Promise<{result?: any, exceptionDetails?: any}>} */
  const evaluate = (world, expression, options) => target.sendInto(world, 'script.evaluate', { expression, ...options });
  /** @type {(expression: string) => Promise<Outcome>} */
  const inTop = (expression) => connection.send('script.evaluate', { expression, target: { context: id, sandbox: SANDBOX }, awaitPromise: true }).then(outcomeOf);

  return {
    id,
    capabilities: CAPABILITIES.filter((each) => each !== 'folders'),
    missing: 'Chromium: Firefox lets a test choose only files',
    attach: async (client) => void (target.client = client),
    async start(catchUp) {
      context.settings.frames = () => context.session.pageWorlds().map(({ frame }) => frame.id);
      await (context.front ? connection.inWindow('show', id, false) : target.bringToFront());
      if (!target.frame(id).world) await target.announce(id).catch(ignore);
      if (catchUp && !target.frame(id).latest) target.emit('onFound', { frameId: id, documentId: `first of ${id}`, url: 'about:blank' });
    },
    apply(keys) {
      if (keys.includes('slowdown') && (target.client.setup.slowdown ?? 1) > 1) context.session.activity.warn('Firefox cannot slow its CPU, so the stress only delays requests');
      return context.settings.apply(keys);
    },
    framesStarted: async () => {},
    reconnecting: () => undefined,
    stop: () => void (target.closed = true),
    detach: async () => {},
    explain,

    async call(world, operation, call, element) {
      const { unreachable, shown } = target.frame(world.frame.id);
      if (operation === 'status' && unreachable) return { value: shown?.status ?? 0 };
      if (target.client.setup.javascript === false) await world.load('page/scriptless.js');
      const heard = target.client.setup.network === 'bodies' && SETTLING.has(operation) ? 'await flowrun("awaitRequestsHeard", {});' : '';
      const functionDeclaration = `async (element) => {
        if (globalThis.flowrun?.token !== ${world.id}) return;
        const answer = await flowrun(${JSON.stringify(operation)}, { ...${JSON.stringify(call)}, element });${heard}
        return JSON.stringify(answer);
      }`;
      const { value, thrown } = outcomeOf(await target.sendInto(world, 'script.callFunction', { functionDeclaration, arguments: element ? [{ sharedId: element }] : [] }));
      if (thrown !== undefined) throw new Failure(`flowrun.js failed: ${thrown}`);
      return value === undefined ? Promise.reject(documentGone()) : JSON.parse(value);
    },
    async load(world, file) {
      const { value, thrown } = outcomeOf(await evaluate(world, `if (globalThis.flowrun?.token === ${world.id}) { ${await readScript(file)} true }`));
      if (thrown !== undefined) throw new Failure(`${file} failed: ${thrown}`);
      if (!value) throw documentGone();
    },
    hasEngine: async () => true,
    createWorld: (world) => target.announce(world.frame.id),
    // The policy is lifted only until the first await.
    evaluate: (world, expression, keepPolicy) => evaluate(world, keepPolicy ? `(async () => { await 0; return (${expression}\n); })()` : expression).then(outcomeOf),
    async keepFunction(world, expression) {
      const { result: { handle } } = await evaluate(world, expression, { resultOwnership: 'root' });
      return () => target.sendInto(world, 'script.callFunction', { functionDeclaration: '(kept) => kept()', arguments: [{ handle }] }).then(outcomeOf, () => ({}));
    },
    syntaxError: async (code) => (await inTop(`void new Function(${JSON.stringify(code)})`)).thrown,
    async workersIdle() {
      await connection.inWindow('giveWorkersTime', WORKER_MS);
      await context.awaitRequestsHeard();
    },

    async element(world, name) {
      const { result } = await evaluate(world, `((element) => [element, element.contentWindow])(flowrun.state.${name})`);
      const [element, frame] = result?.value ?? await Promise.reject(documentGone());
      return { ref: element.sharedId, frameId: frame.value?.context };
    },
    frameElement: async (parent, frameId) => (
      await connection.send('browsingContext.locateNodes', { context: parent.frame.id, locator: { type: 'context', value: { context: frameId } } })).nodes[0].sharedId,
    setFiles: (world, sharedId, files) => connection.send('input.setFiles', { context: world.frame.id, element: { sharedId }, files }),

    perform: (gesture) => perform(target, gesture),
    interceptDrags: (on) => catchDrags(target, on),

    navigate: (url) => navigate(target, url),
    async reload() {
      target.cause = 'reload';
      connection.send('browsingContext.reload', { context: id, wait: 'none' }).catch(ignore);
    },
    stopLoading: () => connection.inWindow('stopLoading', id),
    watchIdle: async (on) => context.network.watchIdle(on ? target : undefined),
    address: async () => (await inTop('location.href')).value,
    history: () => connection.inWindow('history', id),
    goTo(index) {
      target.cause = 'history';
      return connection.inWindow('goTo', id, index);
    },
    clearHistory: () => connection.inWindow('clearHistory', id),
    bringToFront: () => target.bringToFront(),
    close: () => connection.send('browsingContext.close', { context: id, promptUnload: true }),

    layout: async () => (await inTop('({ x: scrollX, y: scrollY, width: document.documentElement.scrollWidth, height: Math.max(document.documentElement.scrollHeight, innerHeight) })')).value,
    picture: async ({ format, quality, clip }) => (await connection.send('browsingContext.captureScreenshot', {
      context: id, format: { type: `image/${format}`, quality: quality && quality / 100 }, origin: clip ? 'document' : 'viewport', clip: clip && { type: 'box', ...clip },
    })).data,

    cookies: (url) => cookiesFor(context, url),
    setCookie: (cookie) => setCookie(context, cookie),
    restoreCookie: (cookie) => connection.inWindow('restoreCookie', id, cookie).then(() => true, () => false),
    deleteCookie: (cookie) => deleteCookies(context, cookie),
    clearCookies: () => deleteCookies(context),
    clearStorage: (origin) => Promise.all([connection.inWindow('clearStorage', id, origin), context.awaitRequestsHeard()]),
    clearClipboard: () => connection.inWindow('clearClipboard'),
  };
}
