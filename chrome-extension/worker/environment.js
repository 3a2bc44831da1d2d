// What a session's pages find around them: emulation, the clock and scripts that run first.

import { hintsFor, learnOwnHints } from './client-hints.js';
import { ignore } from './problems.js';
import { installClock } from './scripts/clock.js';

/** @typedef {import('./tab.js').Channel} Channel */
/** @typedef {Record<string, any>} Settings The keys of the emulate action. */

const MANAGED_DEFAULTS = { viewport: { width: 1280, height: 720 }, color_scheme: 'light', reduced_motion: 'no-preference' };
const UNTHROTTLED = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };

/**
 * Each override, the keys that it depends on, and its commands. With the keys unset, they lift it.
 * @type {{keys: string[], topOnly?: boolean, workers?: boolean, commands: (settings: Settings) => [string, Record<string, unknown>?][]}[]}
 */
const OVERRIDES = [
  {
    keys: ['viewport', 'scale', 'mobile'],
    topOnly: true,
    commands: ({ viewport, scale = 1, mobile = false }) => [viewport
      ? ['Emulation.setDeviceMetricsOverride', { ...viewport, screenWidth: viewport.width, screenHeight: viewport.height, deviceScaleFactor: scale, mobile }]
      : ['Emulation.clearDeviceMetricsOverride']],
  },
  { keys: ['touch'], commands: ({ touch = false }) => [['Emulation.setTouchEmulationEnabled', { enabled: touch }]] },
  {
    keys: ['color_scheme', 'reduced_motion'],
    commands: ({ color_scheme: scheme = '', reduced_motion: motion = '' }) => [['Emulation.setEmulatedMedia', {
      features: [
        { name: 'prefers-color-scheme', value: scheme },
        { name: 'prefers-reduced-motion', value: typeof motion === 'boolean' ? (motion && 'reduce') || 'no-preference' : motion },
      ],
    }]],
  },
  {
    keys: ['user_agent', 'locale'],
    commands: ({ user_agent: agent, locale }) => [['Emulation.setUserAgentOverride', agent || locale
      ? { userAgent: agent || navigator.userAgent, acceptLanguage: locale, userAgentMetadata: hintsFor(agent || undefined) }
      : { userAgent: '' }]],
  },
  { keys: ['locale'], commands: ({ locale }) => [['Emulation.setLocaleOverride', { locale }]] },
  { keys: ['timezone'], commands: ({ timezone = '' }) => [['Emulation.setTimezoneOverride', { timezoneId: timezone }]] },
  {
    keys: ['geolocation'],
    topOnly: true,
    commands: ({ geolocation }) => [geolocation ? ['Emulation.setGeolocationOverride', { accuracy: 1, ...geolocation }] : ['Emulation.clearGeolocationOverride']],
  },
  {
    keys: ['offline'],
    workers: true,
    commands: ({ offline = false }) => [
      ['Network.emulateNetworkConditionsByRule', { offline, matchedNetworkConditions: offline ? [{ urlPattern: '', offline, ...UNTHROTTLED }] : [] }],
      ['Network.overrideNetworkState', { offline, ...UNTHROTTLED }],
    ],
  },
  { keys: ['headers'], workers: true, commands: ({ headers = {} }) => [['Network.setExtraHTTPHeaders', { headers }]] },
];

export class Environment {
  /** @param {import('./session.js').Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Settings} What flows have asked for. */
    this.settings = {};
    /** @type {Map<string, string>} Scripts for new documents, by purpose. */
    this.scripts = new Map();
    /** @type {number | undefined} */
    this.clockMs = undefined;
  }

  /** @returns {Settings} */
  effective() {
    return { ...(this.session.borrowed ? {} : MANAGED_DEFAULTS), ...this.settings };
  }

  /** @param {Channel} channel */
  prepare(channel) {
    return Promise.all([
      this.override(channel, Object.keys(this.effective())),
      ...Array.from(channel.isWorker ? [] : this.scripts.keys(), (purpose) => this.installScript(channel, purpose, channel.isTop)),
    ]);
  }

  /** @param {Settings} settings */
  async emulate(settings) {
    if (settings.locale) await learnOwnHints();
    const headers = settings.headers && { headers: { ...this.settings.headers, ...settings.headers } };
    this.settings = { ...this.settings, ...settings, ...headers };
    // Turning touch off does not bring back the mouse that the command line set.
    if (settings.touch) this.session.leftovers.note('touch emulation');
    if ('offline' in settings || headers) await this.session.requests.enable();
    await this.session.everywhere((channel) => this.override(channel, Object.keys(settings)), true);
  }

  /**
   * @param {Channel} channel
   * @param {string[]} changedKeys
   */
  override(channel, changedKeys) {
    const settings = this.effective();
    const commands = OVERRIDES
      .filter(({ keys, topOnly, workers }) => (channel.isWorker ? workers : channel.isTop || !topOnly) && keys.some((key) => changedKeys.includes(key)))
      .flatMap((override) => override.commands(settings));
    return Promise.all(commands.map(([method, params]) => channel.send(method, params).catch((error) => {
      // Before Chrome 142 one command did the work of both.
      if (method.startsWith('Network.') && /wasn't found/.test(error.message)) return channel.send('Network.emulateNetworkConditions', { offline: Boolean(settings.offline), ...UNTHROTTLED });
      // Locale and time zone belong to a process, which tabs of one session may share.
      if (!/already in effect/.test(error.message)) throw error;
      return undefined;
    })));
  }

  /** @param {string} source */
  addInitScript(source) {
    return this.setScript(`init ${this.scripts.size}`, source);
  }

  /** @param {number} ms */
  setClock(ms) {
    this.clockMs = ms;
    return this.setScript('clock', clockScript(ms));
  }

  /**
   * @param {string} purpose
   * @param {string} source
   */
  setScript(purpose, source) {
    this.scripts.set(purpose, source);
    return this.session.everywhere((channel) => this.installScript(channel, purpose));
  }

  /**
   * Brings one script of a channel in line with the session's.
   * @param {Channel} channel
   * @param {string} purpose
   * @param {boolean} [runImmediately] A tab with no opener has its first document before it hears any command.
   */
  async installScript(channel, purpose, runImmediately) {
    const source = this.scripts.get(purpose);
    const old = channel.scripts.get(purpose);
    const added = source === undefined ? undefined : channel.send('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately });
    if (added) channel.scripts.set(purpose, added.then(({ identifier }) => identifier, () => undefined));
    else channel.scripts.delete(purpose);
    const identifier = await old;
    if (identifier) await channel.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(ignore);
    await added;
  }

  clearScripts() {
    const purposes = Array.from(this.scripts.keys());
    this.scripts.clear();
    this.clockMs = undefined;
    return this.session.everywhere((channel) => Promise.all(purposes.map((purpose) => this.installScript(channel, purpose))));
  }

  async clear() {
    const keys = Object.keys(this.settings);
    this.settings = {};
    await Promise.all([this.clearScripts(), this.session.everywhere((channel) => this.override(channel, keys), true)]);
  }
}

/** @param {number} ms */
export function clockScript(ms) {
  return `(${installClock})(${ms})`;
}
