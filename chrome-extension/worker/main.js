// The service worker's entry point.

import { cdpDriver } from './drivers/cdp/driver.js';
import { extensionTransport } from './drivers/cdp/extension-transport.js';
import { serveSessions } from './sessions.js';

// Without credentials a challenge would wait for ever at the browser's sign-in prompt.
chrome.webRequest.onAuthRequired.addListener(() => ({ cancel: true }), { urls: ['<all_urls>'] }, ['blocking']);

void fetch('/managed.json').then(async (settings) => serveSessions((await settings.json()).url, cdpDriver.bind(null, extensionTransport)));
