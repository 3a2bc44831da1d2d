// What the popup and the options page share: the master switch and the state of the connection.

import { make } from '../../page/ui.js';
import { changeSettings } from '../settings.js';

/** @typedef {import('../settings.js').Settings} Settings */

const REOPEN_MS = 200;

/** @type {Record<import('../worker/connection.js').State, [tone: string, title: string, hint: string]>} */
const STATES = {
  connected: ['good', 'Connected', 'The broker is at ADDRESS.'],
  connecting: ['warn', 'Connecting…', 'Looking for the broker at ADDRESS.'],
  absent: ['warn', 'No broker', 'Nothing answers at ADDRESS. Start flowctl serve or flowctl mcp.'],
  token: ['bad', 'Wrong token', 'The broker at ADDRESS wants its BRIDGE_TOKEN. Set it in the options.'],
  refused: ['bad', 'Unknown to the broker', `Run flowctl extension on this extension’s folder, or start the broker with --allow-extension ${chrome.runtime.id}.`],
  stranger: ['bad', 'Not a flowctl broker', 'Another program answers at ADDRESS.'],
  unused: ['', 'Not connected', 'It connects once a site is allowed.'],
  off: ['', 'Switched off', 'No page can be seen or driven.'],
};

/** @type {import('../worker/connection.js').State} */
let state = 'connecting';
let port = 0;

/**
 * @param {string} id
 * @returns {HTMLInputElement} Typed as the kind that most are.
 */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @param {Settings} settings */
export function showCommon(settings) {
  port = settings.port;
  byId('enabled').checked = settings.enabled;
  byId('enabled-text').textContent = settings.enabled ? 'On' : 'Off';
  showConnection();
}

function showConnection() {
  const [tone, title, hint] = STATES[state];
  byId('connection').dataset.tone = tone;
  byId('connection').replaceChildren(make('strong', {}, title), make('span', { className: 'soft' }, hint.replace('ADDRESS', `127.0.0.1:${port}`)));
}

/** Only the worker knows, and asking wakes it. */
function followConnection() {
  const worker = chrome.runtime.connect();
  /** @param {typeof state} next */
  const show = (next) => {
    state = next;
    if (port) showConnection();
  };
  worker.onMessage.addListener(show);
  worker.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    show('connecting');
    setTimeout(followConnection, REOPEN_MS);
  });
}

byId('enabled').addEventListener('change', () => {
  const enabled = byId('enabled').checked;
  void changeSettings(() => ({ enabled }));
});
followConnection();
