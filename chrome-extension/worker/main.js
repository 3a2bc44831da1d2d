// The service worker's entry point.

import { managedSettings, refuseAuthPrompts } from './host.js';
import { connect } from './link.js';
import { sessionMethods } from './sessions.js';

const REDIAL_MS = 200;

/** @param {string} url */
function dial(url) {
  connect(url, sessionMethods, () => setTimeout(dial, REDIAL_MS, url));
}

refuseAuthPrompts();
void managedSettings().then(({ url }) => dial(url));
