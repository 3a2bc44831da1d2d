// What the broker that started this browser may ask about sessions.

import { runCommand } from './commands.js';
import { connect } from './link.js';
import { prepareDeparture } from './navigation.js';
import { reset } from './reset.js';
import { Session } from './session.js';

const REDIAL_MS = 200;

/** @type {Map<string, Session>} */
export const sessions = new Map();

/** @param {string} id */
function sessionOf(id) {
  const session = sessions.get(id);
  if (!session) throw new Error('the extension has lost this tab');
  return session;
}

/**
 * @param {string} url The broker's.
 * @param {(targetId: string, isWorker?: boolean) => Driver} driverFor
 */
export function serveSessions(url, driverFor) {
  connect(url, {
    /** Takes charge of a new tab, and answers once it may start to load. */
    adopt({ session: id, targetId, openerId, paused }) {
      if (!sessions.has(id)) sessions.set(id, new Session());
      return sessionOf(id).adopt(driverFor(targetId), openerId, paused);
    },
    adoptWorker: ({ session, targetId, shared }) => sessionOf(session).adoptWorker(driverFor(targetId, true), shared),
    prepared: async ({ session, targetId }) => void (await sessionOf(session).tabOf(targetId)?.prepared),
    resumed: ({ session, targetId }) => sessionOf(session).resumed(targetId),
    departure: ({ session, command }) => prepareDeparture(sessionOf(session), command),
    do: ({ session, command }, signal) => runCommand(sessionOf(session), command, signal),
    handle: ({ session, params }, signal) => sessionOf(session).routes.handlers.serve(params, signal),
    reset: ({ session }, signal) => reset(sessionOf(session), signal),
    ping: () => true,
    /** Says whose download it is, and in which event window it was asked for. */
    downloadBegan({ frameId, url: address }) {
      const [id, session] = Array.from(sessions).find(([, each]) => each.frameIds.has(frameId)) ?? [];
      session?.leftovers.note('a download');
      return { session: id, window: session?.downloads.begun(address) };
    },
    forget: ({ session }) => void sessions.delete(session),
  }, () => setTimeout(serveSessions, REDIAL_MS, url, driverFor));
}
