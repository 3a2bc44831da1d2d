// What the broker may ask about sessions.

import { prepareDeparture } from './actions/navigate.js';
import { adoptWorker } from './background-workers.js';
import { runCommand } from './commands.js';
import { reset } from './reset.js';
import { Session } from './session.js';

/** @type {Map<string, Session>} */
export const sessions = new Map();

/** @param {string} id */
function sessionOf(id) {
  const session = sessions.get(id);
  if (!session) throw new Error('the extension has lost this tab');
  return session;
}

/** @type {import('./link.js').Methods} */
export const sessionMethods = {
  /** Takes charge of a new tab, and answers once it may start to load. */
  adopt({ session: id, targetId, openerId, held }) {
    if (!sessions.has(id)) sessions.set(id, new Session());
    return sessionOf(id).adopt(targetId, openerId, held);
  },
  adoptWorker: ({ session, targetId, url }) => adoptWorker(sessionOf(session), targetId, url),
  prepared: async ({ session, targetId }) => void (await sessionOf(session).tabs.find((tab) => tab.targetId === targetId)?.prepared),
  released: ({ session, targetId }) => sessionOf(session).release(targetId),
  departure: ({ session, command }) => prepareDeparture(sessionOf(session), command),
  do: ({ session, command }, signal) => runCommand(sessionOf(session), command, signal),
  reset: ({ session }, signal) => reset(sessionOf(session), signal),
  ping: () => true,
  /** Says whose download it is, and in which event window it was asked for. */
  downloadBegan({ frameId, url }) {
    const [id, session] = Array.from(sessions).find(([, each]) => each.frameIds.has(frameId)) ?? [];
    session?.leftovers.note('a download');
    return { session: id, window: session?.downloads.begun(url) };
  },
  forget({ session }) {
    sessions.delete(session);
  },
};
