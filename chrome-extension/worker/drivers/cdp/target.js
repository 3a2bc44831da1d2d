// A tab, or a shared or service worker, with the channels below it.

import { ignore } from '../../problems.js';
import { Channel } from './channel.js';
import { CONSOLE_EVENTS } from './console.js';
import { NETWORK_EVENTS } from './network.js';
import { PAGE_EVENTS, reportFrames } from './page-events.js';
import { PASSKEY_EVENTS } from './passkeys.js';
import { addBinding, ALL_KEYS, applySetup, TOPICS } from './setup.js';
import { endedWorkers, noteListening } from './shared-workers.js';

const AUTO_ATTACH = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: 'iframe' }, { type: 'worker' }] };
/** A worker that is asleep or busy gives no answer. */
const WORKER_MS = 1000;

/** @type {Translations} Those that workers have too. */
const COMMON_EVENTS = {
  ...CONSOLE_EVENTS,
  ...NETWORK_EVENTS,
  'Target.attachedToTarget'({ sessionId, targetInfo: { type, url, targetId, parentFrameId } }, { target }) {
    const channel = new Channel(target, sessionId, type === 'worker');
    target.channels.set(sessionId, channel);
    if (channel.isWorker) channel.emit('onWorker', { url });
    else channel.emit('onFrame', { frameId: targetId, parentId: parentFrameId });
    target.start(channel).catch(ignore);
    channel.resume();
    // The frame may have committed before its new channel was listening.
    if (!channel.isWorker) target.catchUp(channel);
  },
  'Target.detachedFromTarget': ({ sessionId }, { target }) => target.drop(sessionId),
  'Inspector.targetCrashed'(_, channel) {
    if (channel.isTop) channel.emit('onClosed', { cause: 'crashed' });
    if (channel.isTop || channel.sessionId) return;
    // A shared or service worker that ends in the ordinary way counts as crashed too.
    endedWorkers.set(channel.target.id, channel.target);
    channel.emit('onWorkerEnd', {});
  },
  'Inspector.targetReloadedAfterCrash'(_, channel) {
    if (!channel.isWorker) return;
    if (!channel.sessionId) void channel.target.restartWorker();
    channel.resume();
  },
  'Runtime.bindingCalled'({ name, payload, executionContextId }, channel) {
    if (Object.hasOwn(TOPICS, name)) channel.emit('onMessage', { topic: TOPICS[name], worldId: channel.contexts.get(executionContextId)?.id, text: payload });
  },
};

/** @implements {TransportClient} */
export class Target {
  /**
   * @param {Transport} transport
   * @param {string} id
   * @param {boolean} isWorker
   */
  constructor(transport, id, isWorker) {
    this.transport = transport;
    this.id = id;
    /** @type {DriverClient} */
    this.client = { setup: {}, hear: ignore };
    this.stopped = false;
    /** @type {Promise<unknown> | undefined} */
    this.reconnecting = undefined;
    this.top = new Channel(this, undefined, isWorker);
    /** @type {Map<string | undefined, Channel>} */
    this.channels = new Map([[undefined, this.top]]);
    /** @type {Set<Promise<unknown>>} */
    this.catchingUp = new Set();
  }

  /** @type {TransportClient['hear']} */
  hear(sessionId, method, params) {
    const channel = this.channels.get(sessionId);
    if (channel) (COMMON_EVENTS[method] ?? (channel.isWorker ? undefined : PAGE_EVENTS[method] ?? PASSKEY_EVENTS[method]))?.(params, channel);
  }

  /**
   * Sends everything at once: a target that waits to start answers only afterwards.
   * @param {Channel} channel
   */
  async start(channel) {
    if (!channel.isWorker) {
      await Promise.all([
        channel.send('Page.enable'),
        addBinding(channel, 'flowctlNotify'),
        channel.send('Runtime.enable'),
        channel.send('Log.enable'),
        channel.send('Target.setAutoAttach', AUTO_ATTACH),
        channel.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
        ...this.transport.pageScriptCommands.map(([method, params]) => channel.send(method, params)),
        applySetup(channel),
      ]);
      return;
    }
    // A worker that waits to start may never answer.
    void Promise.allSettled([channel.send('Runtime.enable'), applySetup(channel), channel.sessionId && channel.send('Target.setAutoAttach', AUTO_ATTACH)]);
    if (channel.sessionId) return;
    await this.commandsTaken();
    noteListening(this.id);
  }

  /** It has the setup that it ended with, which may be an earlier flow's. */
  restartWorker() {
    endedWorkers.delete(this.id);
    this.top.emit('onWorkerRestart', {});
    applySetup(this.top, ALL_KEYS).catch(ignore);
    return this.commandsTaken();
  }

  /** The browser answers this command itself, so by then it has taken all that went before. */
  commandsTaken() {
    return this.top.send('Inspector.enable').catch(ignore);
  }

  /** @param {Channel} channel */
  catchUp(channel) {
    const done = channel.send('Page.getFrameTree').then(({ frameTree }) => reportFrames(channel, frameTree), ignore).finally(() => this.catchingUp.delete(done));
    this.catchingUp.add(done);
  }

  /**
   * A frame or a worker that goes away meanwhile is no failure.
   * @param {(keyof Setup)[]} keys
   */
  apply(keys) {
    return Promise.all(Array.from(this.channels.values(), (channel) => {
      const applied = channel.isTop ? applySetup(channel, keys) : applySetup(channel, keys).catch(ignore);
      return channel.isWorker ? Promise.race([applied, new Promise((resolve) => setTimeout(resolve, WORKER_MS))]) : applied;
    }));
  }

  /** @param {string} sessionId */
  drop(sessionId) {
    const channel = this.channels.get(sessionId);
    if (!channel) return;
    channel.detached = true;
    this.channels.delete(sessionId);
    channel.dropContexts(() => true);
  }

  /** @type {TransportClient['detached']} An extension loses its debugger when a tab closes, but also when it sets out for an address such as tel:. */
  detached(cancelled) {
    endedWorkers.delete(this.id);
    if (this.stopped || this.top.isWorker || !this.transport.reattach) {
      this.top.emit('onClosed', { cause: cancelled ? 'cancelled' : 'closed' });
      return;
    }
    this.reconnecting ??= this.reconnect();
    this.top.emit('onInterrupted', {});
  }

  async reconnect() {
    const { top } = this;
    const attached = await this.transport.reattach?.(this.id, this);
    this.reconnecting = undefined;
    if (!attached) {
      top.emit('onClosed', { cause: 'closed' });
      return;
    }
    for (const sessionId of this.channels.keys()) if (sessionId) this.drop(sessionId);
    top.scripts.clear();
    top.intercepts = false;
    top.emit('onResumed', {});
    this.start(top).catch(ignore);
    this.catchUp(top);
  }
}
