// The worker's entry point in the headless shell, which has no extensions. It runs in a page of its own.

import { cdpDriver } from './drivers/cdp/driver.js';
import { shellSettings, shellTransport } from './drivers/cdp/shell-transport.js';
import { serveSessions } from './sessions.js';

serveSessions(shellSettings.url, cdpDriver.bind(null, shellTransport));
