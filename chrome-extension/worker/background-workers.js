// Shared and service workers. They belong to no tab, so the browser's pipe announces them.

import * as host from './host.js';
import { ignore } from './problems.js';
import { Channel, targets } from './tab.js';

/**
 * Listens to a worker that is waiting to start.
 * @param {import('./session.js').Session} session
 * @param {string} targetId
 */
export async function adoptWorker(session, targetId) {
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
}
