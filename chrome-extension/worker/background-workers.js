// Shared and service workers. They belong to no tab, so the browser's pipe announces them.

import * as host from './host.js';
import { ignore } from './problems.js';
import { Channel, targets } from './tab.js';

const ADOPTION_MS = 5000;

/**
 * Listens to a worker that is waiting to start.
 * @param {import('./session.js').Session} session
 * @param {string} targetId
 * @param {string} url
 */
export async function adoptWorker(session, targetId, url) {
  session.leftovers.note('a shared or service worker');
  if (!session.current) return;
  const channel = new Channel(session.current, { targetId }, true);
  targets.set(targetId, {
    hear(_, method, params) {
      // What it does counts for whichever tab the flow is in.
      channel.tab = session.current ?? channel.tab;
      if (method === 'Inspector.targetReloadedAfterCrash') void channel.resume();
      session.hear(channel, method, params);
    },
    end() {
      channel.closed = true;
      targets.delete(targetId);
      session.backgroundWorkers.delete(channel);
      session.changed();
    },
  });
  await host.attach(targetId).catch((error) => {
    targets.delete(targetId);
    throw error;
  });
  session.backgroundWorkers.add(channel);
  channel.prepareWorker();
  // The browser answers this one itself, so by then it has taken all that went before.
  await channel.send('Inspector.enable').catch(ignore);
  channel.workerUrl = url;
  session.changed();
}

/**
 * A shared worker's requests can be intercepted only if that was asked for before its script arrived.
 * @param {Channel} channel
 * @param {{resourceType: string, networkId?: string}} paused The id of a worker's script is that of the worker. A renderer's ids have a dot.
 */
export async function awaitSharedWorker({ isWorker, tab: { session } }, { resourceType, networkId }) {
  if (isWorker || session.borrowed || resourceType !== 'Other' || !networkId || networkId.includes('.') || !(await host.isSharedWorker(networkId))) return;
  const adopted = () => session.workers().some(({ address, workerUrl }) => address.targetId === networkId && workerUrl);
  const { promise, resolve } = Promise.withResolvers();
  const watcher = () => adopted() && resolve(true);
  const timer = setTimeout(resolve, ADOPTION_MS);
  session.watchers.add(watcher);
  watcher();
  await promise;
  clearTimeout(timer);
  session.watchers.delete(watcher);
}
