// The commands that bring a channel in line with its session's setup.

import { hintsFor } from './client-hints.js';
import { FORMATTER_SCRIPT } from './console.js';
import { applyPasskeys } from './passkeys.js';

export const SPARE_WORLD_NAME = 'flowctl-spare';

/** @type {Record<string, Events['onMessage']['topic']>} By the name of the function that scripts call. */
export const TOPICS = { flowctlNotify: 'notice', flowctlRecord: 'record', flowctlSocket: 'socket' };

const FORMATTER = 'console formatter';
const UNTHROTTLED = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };
const PATTERNS = { all: [{ urlPattern: '*' }], unreported: ['Document', 'Other'].map((resourceType) => ({ urlPattern: '*', resourceType })) };

/** @type {{keys: (keyof Setup)[], topOnly?: boolean, workers?: boolean, apply: (channel: Channel, setup: Setup, starting: boolean) => unknown}[]} */
const SETTINGS = [
  {
    keys: ['network'],
    workers: true,
    apply: (channel, { network }) => channel.send(network ? 'Network.enable' : 'Network.disable', network === 'events' ? { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 1 } : {}),
  },
  {
    keys: ['intercept', 'challenges', 'mocking'],
    workers: true,
    apply(channel, { intercept, challenges, mocking = false, service_workers: workers }) {
      // A web worker's requests are intercepted with those of its page.
      if ((channel.isWorker && channel.sessionId) || (!intercept && !channel.intercepts)) return undefined;
      channel.intercepts = Boolean(intercept);
      return Promise.all([
        intercept ? channel.send('Fetch.enable', { patterns: PATTERNS[intercept], handleAuthRequests: challenges }) : channel.send('Fetch.disable'),
        channel.send('Network.setCacheDisabled', { cacheDisabled: mocking }),
        channel.send('Network.setBypassServiceWorker', { bypass: mocking || workers === 'block' }),
      ]);
    },
  },
  {
    keys: ['service_workers'],
    workers: true,
    apply: (channel, { mocking, service_workers: workers }) => channel.send('Network.setBypassServiceWorker', { bypass: mocking || workers === 'block' }),
  },
  {
    keys: ['mockScript'],
    workers: true,
    apply: (channel, { mockScript: expression }) => Promise.all([
      channel.send(expression ? 'Runtime.addBinding' : 'Runtime.removeBinding', { name: 'flowctlSocket' }),
      expression && channel.isWorker && channel.send('Runtime.evaluate', { expression }),
    ]),
  },
  {
    keys: ['viewport', 'scale', 'mobile'],
    topOnly: true,
    apply: (channel, { viewport, scale = 1, mobile = false }) => (viewport
      ? channel.send('Emulation.setDeviceMetricsOverride', { ...viewport, screenWidth: viewport.width, screenHeight: viewport.height, deviceScaleFactor: scale, mobile })
      : channel.send('Emulation.clearDeviceMetricsOverride')),
  },
  { keys: ['javascript'], apply: (channel, { javascript = true }) => channel.send('Emulation.setScriptExecutionDisabled', { value: !javascript }) },
  { keys: ['passkeys', 'keyring'], topOnly: true, apply: applyPasskeys },
  { keys: ['touch'], apply: (channel, { touch = false }) => channel.send('Emulation.setTouchEmulationEnabled', { enabled: touch }) },
  {
    keys: ['media', 'color_scheme', 'reduced_motion'],
    apply: (channel, { media = '', color_scheme: scheme = '', reduced_motion: motion = '' }) => channel.send('Emulation.setEmulatedMedia', {
      media,
      features: [
        { name: 'prefers-color-scheme', value: scheme },
        { name: 'prefers-reduced-motion', value: typeof motion === 'boolean' ? (motion && 'reduce') || 'no-preference' : motion },
      ],
    }),
  },
  {
    keys: ['user_agent', 'locale'],
    apply: (channel, { user_agent: agent, locale }) => channel.send('Emulation.setUserAgentOverride', agent || locale
      ? { userAgent: agent || navigator.userAgent, acceptLanguage: locale, userAgentMetadata: hintsFor(agent || undefined) }
      : { userAgent: '' }),
  },
  { keys: ['locale'], apply: (channel, { locale }) => channel.send('Emulation.setLocaleOverride', { locale }).catch(unlessShared) },
  { keys: ['timezone'], apply: (channel, { timezone = '' }) => channel.send('Emulation.setTimezoneOverride', { timezoneId: timezone }).catch(unlessShared) },
  {
    keys: ['geolocation'],
    topOnly: true,
    apply: (channel, { geolocation }) => (geolocation ? channel.send('Emulation.setGeolocationOverride', { accuracy: 1, ...geolocation }) : channel.send('Emulation.clearGeolocationOverride')),
  },
  {
    keys: ['offline'],
    workers: true,
    apply: (channel, { offline = false }) => Promise.all([
      channel.send('Network.emulateNetworkConditionsByRule', { offline, matchedNetworkConditions: offline ? [{ urlPattern: '', offline, ...UNTHROTTLED }] : [] }),
      channel.send('Network.overrideNetworkState', { offline, ...UNTHROTTLED }),
    ]).catch((error) => {
      if (!/wasn't found/.test(error.message)) throw error;
      // Before Chrome 142 one command did the work of both.
      return channel.send('Network.emulateNetworkConditions', { offline, ...UNTHROTTLED });
    }),
  },
  { keys: ['headers'], workers: true, apply: (channel, { headers = {} }) => channel.send('Network.setExtraHTTPHeaders', { headers }) },
  {
    keys: ['scripts'],
    apply(channel, { scripts = {} }, starting) {
      const purposes = new Set([...channel.scripts.keys(), ...Object.keys(scripts)]);
      purposes.delete(FORMATTER);
      // A tab with no opener has its first document before it hears any command.
      return Promise.all(Array.from(purposes, (purpose) => channel.setScript(purpose, scripts[purpose], starting && channel.isTop)));
    },
  },
  {
    keys: ['wholeLines'],
    workers: true,
    apply: (channel, { wholeLines }) => Promise.allSettled([
      wholeLines && channel.send('Runtime.setCustomObjectFormatterEnabled', { enabled: true }),
      channel.isWorker ? wholeLines && channel.send('Runtime.evaluate', { expression: FORMATTER_SCRIPT }) : channel.setScript(FORMATTER, wholeLines ? FORMATTER_SCRIPT : undefined, true),
    ]),
  },
  { keys: ['interceptChoosers'], apply: (channel, { interceptChoosers = false }) => channel.send('Page.setInterceptFileChooserDialog', { enabled: interceptChoosers }) },
  { keys: ['recording'], apply: (channel) => Promise.all([addBinding(channel, 'flowctlRecord'), channel.send('Page.enable', { enableFileChooserOpenedEvent: true })]) },
  { keys: ['slowdown'], apply: (channel, { slowdown = 1 }) => channel.send('Emulation.setCPUThrottlingRate', { rate: slowdown }) },
];

export const ALL_KEYS = SETTINGS.flatMap(({ keys }) => keys);

/** @type {(channel: Channel, changed?: (keyof Setup)[]) => Promise<unknown>} A channel that starts is given all that is set. */
export function applySetup(channel, changed) {
  const { setup } = channel.target.client;
  return Promise.all(SETTINGS
    .filter(({ keys, topOnly, workers }) => (channel.isWorker ? workers : channel.isTop || !topOnly) && keys.some((key) => (changed ? changed.includes(key) : setup[key] !== undefined)))
    .map(({ apply }) => apply(channel, setup, !changed)));
}

/** @type {(channel: Channel, name: string) => Promise<unknown>} Only the page scripts get it. */
export function addBinding(channel, name) {
  return Promise.all([channel.target.transport.worldName, SPARE_WORLD_NAME].map((executionContextName) => channel.send('Runtime.addBinding', { name, executionContextName })));
}

/** @param {Error} error Locale and time zone belong to a process, which tabs of one session may share. */
function unlessShared(error) {
  if (!/already in effect/.test(error.message)) throw error;
}
