// Routes for WebSocket handshakes. The browser cannot intercept them, so a script in the page applies them.

import { ignore } from './problems.js';
import { ReportedRequest } from './reported-request.js';
import { refuseSockets } from './scripts/refuse-sockets.js';
import { URL_MATCHER_SOURCE } from './url-pattern.js';

export class Sockets {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.refused = 0;
  }

  /** Tells every document and worker which addresses have a route now. */
  async update() {
    const { session } = this;
    const patterns = session.routes.list.filter(answersSockets).map(({ url }) => url);
    if (session.borrowed || (!patterns.length && !session.setup.socketScript)) return;
    const socketScript = `(${refuseSockets})(${JSON.stringify(patterns)}.map(${URL_MATCHER_SOURCE}), 'flowctlSocket')`;
    if (socketScript === session.setup.socketScript) return;
    await Promise.all([
      session.configure({ socketScript }),
      session.environment.setScript('sockets', socketScript),
      ...session.pageWorlds().map((world) => world.driver.evaluate(world, socketScript).catch(ignore)),
    ]);
  }

  /** @type {On<'onMessage'>} Counts a handshake that the page's script has refused against its route. */
  onMessage({ topic, text: url, source }, tab) {
    if (topic !== 'socket') return;
    const { session } = this;
    const route = session.routes.list.findLast((each) => answersSockets(each) && each.matches(url));
    const request = new ReportedRequest((name, event) => session.hear(name, { ...event, source }, tab), `socket ${++this.refused}`, 'WebSocket', { url });
    if (route) session.routes.use(route);
    if (route?.response) {
      request.answered(route.response.status);
      return;
    }
    session.requests.aborted.add(request.id);
    request.failed('net::ERR_FAILED');
  }
}

/**
 * A mock of a successful reply is not meant for a socket under the same path, and an archive holds none.
 * @param {import('./routes.js').Route} route
 */
function answersSockets({ left, method = 'GET', abort, response }) {
  return left > 0 && method.toUpperCase() === 'GET' && Boolean(abort || (response && response.status >= 300));
}
