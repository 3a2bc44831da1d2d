// One Firefox. It has one user context at a time, so whatever happens in it belongs to that.

import { channel, readScript } from './connection.js';
import { Settings } from './settings.js';
import { UserContext } from './user-context.js';

/** @typedef {{headed: boolean, proxy: string, ignoreHTTPSErrors: boolean, refuseFiles: boolean}} Options */

export const SANDBOX = 'flowctl';

const EVENTS = [
  ...['contextCreated', 'contextDestroyed', 'navigationStarted', 'navigationCommitted', 'domContentLoaded', 'load', 'userPromptOpened', 'userPromptClosed', 'downloadWillBegin', 'downloadEnd']
    .map((name) => `browsingContext.${name}`),
  'input.fileDialogOpened', 'log.entryAdded', 'network', 'script.message',
];

export class Firefox {
  /** @param {import('./connection.js').Connection} connection */
  constructor(connection) {
    this.connection = connection;
    /** @type {Options} */
    this.options = { headed: false, proxy: '', ignoreHTTPSErrors: false, refuseFiles: false };
    /** @type {UserContext | undefined} */
    this.context = undefined;
    /** A function that brings the page scripts to a sandbox, and says so. */
    this.engine = '';
    connection.hear = (method, params) => this.context?.hear(method, params);
  }

  /** @param {Options} options */
  async begin(options) {
    const { connection } = this;
    this.options = options;
    await connection.send('session.new', { capabilities: { alwaysMatch: { unhandledPromptBehavior: { default: 'ignore', beforeUnload: 'ignore', file: 'dismiss' } } } });
    const [engine, internals, privileged] = await Promise.all(['flowrun.js', 'page/main-world/internals.js', 'firefox/window/main.js'].map(readScript));
    this.engine = `(send) => {
      globalThis.flowctlSend = (topic, text) => send(topic + ' ' + text);
      ${engine}
      flowctlSend('ready', (flowrun.token = Math.random()) + ' ' + origin);
    }`;
    await connection.enterWindow(privileged);
    await Promise.all([
      connection.inWindow('watchTabs', options.headed),
      connection.inWindow('watchErrors'),
      connection.inWindow('watchWorkers'),
      connection.send('session.subscribe', { events: EVENTS }),
      connection.send('network.addIntercept', { phases: ['authRequired'] }),
      connection.send('script.addPreloadScript', { functionDeclaration: this.engine, sandbox: SANDBOX, arguments: [channel('page')] }),
      connection.send('script.addPreloadScript', { functionDeclaration: `() => {${internals}}` }),
    ]);
    // The latest observer hears first. After the protocol's, a handshake no longer leads to its socket.
    await connection.inWindow('watchRequests');
  }

  /** @param {Session} session */
  async replaceContext(session) {
    const { connection, context: old, options: { proxy, ignoreHTTPSErrors } } = this;
    this.context = undefined;
    if (old) {
      await connection.send('browser.removeUserContext', { userContext: old.id });
      await Promise.all([old.settings.lift(), connection.inWindow('forgetHosts'), connection.inWindow('requireInput')]);
    }
    const { userContext: id } = await connection.send('browser.createUserContext', { acceptInsecureCerts: ignoreHTTPSErrors, proxy: proxy ? proxyOf(proxy) : undefined });
    const settings = new Settings(connection, id, session.setup);
    await settings.apply();
    const context = (this.context = new UserContext(this, id, session, settings));
    await context.openTab();
    return context;
  }
}

/** @param {string} written Such as http://host:3128. */
function proxyOf(written) {
  const { protocol, hostname, port } = new URL(written.includes('://') ? written : `http://${written}`);
  if (protocol === 'https:') throw new Error('Firefox takes no https proxy from flowctl; use http or socks');
  const socksVersion = Number(/^socks(\d)/.exec(protocol)?.[1]);
  const address = `${hostname}:${port || (socksVersion ? 1080 : 80)}`;
  return { proxyType: 'manual', ...(socksVersion ? { socksProxy: address, socksVersion } : { httpProxy: address, sslProxy: address }) };
}
