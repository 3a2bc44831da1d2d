// The routes that the browser cannot serve by itself, sockets and streams, as a script for every document and worker.

import { LIVE_HEADER } from './handlers.js';
import { ignore } from './problems.js';
import { liveStreams } from './scripts/live-streams.js';
import { mockSockets } from './scripts/mock-sockets.js';
import { paceStreams } from './scripts/pace-streams.js';
import { answersSockets } from './sockets.js';
import { URL_MATCHER_SOURCE } from './url-pattern.js';

/** On a mock that is to be streamed. The script takes it off. */
export const PLAN_HEADER = 'x-flowctl-chunks';

/** @type {(target: any, event: Event) => void} Runs in the page. A stand-in's `onmessage` is only a property. */
function fire(target, event) {
  const listener = () => target[`on${event.type}`]?.(event);
  target.addEventListener(event.type, listener);
  target.dispatchEvent(event);
  target.removeEventListener(event.type, listener);
}

/** @param {Session} session Its documents and workers are told which addresses have such a route now. */
export async function updatePageMocks(session) {
  const { list } = session.routes;
  const sockets = list.filter(answersSockets).map(({ url, websocket }) => ({ url, answers: websocket }));
  const streams = list.filter(({ left, chunks, handler }) => left > 0 && (chunks || handler)).map(({ url }) => url);
  if (session.borrowed || (!sockets.length && !streams.length && !session.setup.mockScript)) return;
  const mockScript = `((matcher, fire) => {
    (${mockSockets})(${JSON.stringify(sockets)}.map(({ url, answers }) => ({ matches: matcher(url), answers })), fire, 'flowctlSocket');
    (${paceStreams})(${JSON.stringify(streams)}.map(matcher), fire, '${PLAN_HEADER}', '${LIVE_HEADER}', ${liveStreams});
  })(${URL_MATCHER_SOURCE}, ${fire})`;
  if (mockScript === session.setup.mockScript) return;
  await Promise.all([
    session.configure({ mockScript }),
    session.environment.setScript('mocks', mockScript),
    ...session.pageWorlds().map((world) => world.driver.evaluate(world, mockScript).catch(ignore)),
  ]);
}
