// The extension's settings, which the worker, the popup and the options page share through chrome.storage.local.

/**
 * @typedef {object} Settings
 * @property {boolean} enabled The master switch.
 * @property {string[]} domains
 * @property {string[]} patterns Regexes on the whole URL.
 * @property {number} port
 * @property {string} token
 * @property {number} idleSeconds How long after a tab's last command its debugger is let go.
 */

const DEFAULT_PORT = 8766;
const DEFAULT_IDLE_SECONDS = 30;

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  const { enabled, domains, patterns, port, token, idleSeconds } = await chrome.storage.local.get(null);
  /** @param {unknown} list */
  const texts = (list) => (Array.isArray(list) ? list.filter((each) => typeof each === 'string') : []);
  return {
    enabled: enabled !== false,
    domains: texts(domains),
    patterns: texts(patterns),
    port: Number(port ?? DEFAULT_PORT),
    token: String(token ?? ''),
    idleSeconds: Number(idleSeconds) > 0 ? Number(idleSeconds) : DEFAULT_IDLE_SECONDS,
  };
}

/**
 * Changes the settings as they are now, which another page may have changed since they were shown.
 * @param {(settings: Settings) => Partial<Settings>} change
 */
export function changeSettings(change) {
  return navigator.locks.request('settings', async () => chrome.storage.local.set(change(await loadSettings())));
}

/**
 * Calls `use` now and after every change, one call at a time.
 * @param {(settings: Settings) => unknown} use
 * @returns {Promise<unknown>} The first call.
 */
export function followSettings(use) {
  /** @type {Promise<unknown>} */
  let latest = loadSettings().then(use);
  chrome.storage.local.onChanged.addListener(() => {
    latest = latest.catch(console.error).then(loadSettings).then(use);
  });
  return latest;
}
