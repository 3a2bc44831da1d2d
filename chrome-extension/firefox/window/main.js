// Runs in Firefox's own window, with its privileges, and does what WebDriver BiDi cannot. The worker calls `flowctl`.

import * as errors from './errors.js';
import * as input from './input.js';
import * as passkeys from './passkeys.js';
import * as requests from './requests.js';
import * as sockets from './sockets.js';
import * as storage from './storage.js';
import * as tabs from './tabs.js';
import * as workers from './workers.js';

const { WebSocketTransport: { prototype: transport } } = ChromeUtils.importESModule('chrome://remote/content/server/WebSocketTransport.sys.mjs');

// The worker's empty frames only carry acknowledgements, and would be logged as errors.
transport.onMessage = new Proxy(transport.onMessage, { apply: (hear, self, [event]) => event.data && hear.call(self, event) });

const OPERATIONS = { ...errors, ...input, ...passkeys, ...requests, ...sockets, ...storage, ...tabs, ...workers };

/** @typedef {typeof OPERATIONS} WindowOperations */

/** @type {(name: keyof WindowOperations, args: unknown[]) => Promise<string | undefined>} */
const flowctl = async (name, args) => JSON.stringify(await Reflect.apply(OPERATIONS[name], undefined, args));

Object.assign(globalThis, { flowctl });
