// Brings a user context in line with its session's setup. New tabs and frames get it from the browser.

import { Failure, ignore, quote } from '../../problems.js';
import { channel } from './connection.js';
import { DESCRIBING_SCRIPT } from './console.js';
import { ANNOUNCING_SCRIPT } from './handshakes.js';
import { protocolHeaders } from './interception.js';

const RESIZE_MS = 500;
const BODY_BYTES = 32 * 2 ** 20;
const OPEN_CLIPBOARD = 'dom.events.testing.asyncClipboard';
const [COARSE_POINTER, MOUSE] = [1, 6];

/** @type {Record<string, string[]>} The preferences that grant each. The clipboard has one of its own. */
const PERMISSIONS = {
  geolocation: ['geo'], notifications: ['desktop-notification'], push: ['desktop-notification'], camera: ['camera'], microphone: ['microphone'],
  'clipboard-read': ['clipboard'], 'clipboard-write': [],
};

/** @type {{keys: (keyof Setup)[], apply: (settings: Settings, setup: Setup) => unknown}[]} */
const SETTINGS = [
  {
    keys: ['network'],
    apply: (settings, { network }) => Promise.all([
      settings.keep('bodies', network === 'bodies' && ['network.addDataCollector', { dataTypes: ['request', 'response'], maxEncodedDataSize: BODY_BYTES }]),
      settings.connection.inWindow('handleRequests', { sockets: network === 'bodies' }),
      settings.runEverywhere('handshakes', network === 'bodies' ? ANNOUNCING_SCRIPT : undefined),
      network === 'bodies' || settings.connection.inWindow('forgetSockets'),
    ]),
  },
  {
    keys: ['intercept', 'mocking', 'service_workers'],
    apply: (settings, { intercept, mocking = false, service_workers: workers }) => Promise.all([
      settings.keep('requests', intercept === 'all' && ['network.addIntercept', { phases: ['beforeRequestSent'] }]),
      intercept === 'all' || settings.keep('replies', false),
      settings.connection.send('network.setCacheBehavior', { cacheBehavior: mocking ? 'bypass' : 'default' }),
      settings.connection.inWindow('handleRequests', { pausing: intercept === 'all', bypassWorkers: mocking || workers === 'block' }),
    ]),
  },
  {
    keys: ['viewport', 'scale', 'mobile'],
    async apply(settings, { viewport, scale, mobile }) {
      const { connection } = settings;
      const { wasMobile } = settings;
      settings.wasMobile = Boolean(mobile);
      const resized = Promise.all([
        connection.inWindow('setPreferences', { 'dom.meta-viewport.enabled': null }),
        viewport && connection.inWindow('fitWindow', viewport),
        viewport && settings.set('browsingContext.setViewport', { viewport, devicePixelRatio: scale ?? null }),
        viewport && settings.set('emulation.setScreenSettingsOverride', { screenArea: viewport }),
      ]);
      // The protocol waits until the page is as wide as the viewport, which one that a phone has zoomed out never is.
      await (wasMobile ? Promise.race([resized, new Promise((resolve) => setTimeout(resolve, RESIZE_MS))]) : resized);
      if (mobile) await connection.inWindow('setPreferences', { 'dom.meta-viewport.enabled': true });
    },
  },
  { keys: ['javascript'], apply: ({ connection }, { javascript = true }) => connection.inWindow('overrideTabs', { allowJavascript: javascript }) },
  { keys: ['passkeys'], apply: ({ connection }, { passkeys = false }) => connection.inWindow('usePasskeys', passkeys) },
  {
    keys: ['touch'],
    apply: (settings, { touch }) => Promise.all([
      settings.connection.inWindow('setPreferences', { 'ui.primaryPointerCapabilities': touch ? COARSE_POINTER : MOUSE, 'ui.allPointerCapabilities': touch ? COARSE_POINTER : MOUSE }),
      settings.runEverywhere('touch points', touch ? "() => void Object.defineProperty(Navigator.prototype, 'maxTouchPoints', { get: () => 1 })" : undefined),
      settings.connection.inWindow('overrideTabs', { touchEventsOverride: touch ? 'enabled' : 'none' }),
    ]),
  },
  {
    keys: ['media', 'color_scheme'],
    apply: ({ connection }, { media = '', color_scheme: scheme }) => connection.inWindow('overrideTabs', { mediumOverride: media, prefersColorSchemeOverride: scheme === 'dark' ? scheme : 'light' }),
  },
  { keys: ['reduced_motion'], apply: ({ connection }, { reduced_motion: motion }) => connection.inWindow('setPreferences', { 'ui.prefersReducedMotion': Number(motion === true || motion === 'reduce') }) },
  {
    keys: ['user_agent'],
    // The protocol's own does not reach the requests of workers.
    apply: (settings, { user_agent: userAgent = null }) => Promise.all([
      settings.set('emulation.setUserAgentOverride', { userAgent }), settings.connection.inWindow('setPreferences', { 'general.useragent.override': userAgent }),
    ]),
  },
  { keys: ['locale'], apply: (settings, { locale = null }) => settings.set('emulation.setLocaleOverride', { locale }) },
  { keys: ['timezone'], apply: (settings, { timezone = null }) => settings.set('emulation.setTimezoneOverride', { timezone }) },
  { keys: ['geolocation'], apply: (settings, { geolocation = null }) => settings.set('emulation.setGeolocationOverride', { coordinates: geolocation }) },
  { keys: ['permissions', 'geolocation'], apply: grant },
  {
    keys: ['offline'],
    apply: (settings, { offline = false }) => Promise.all([
      settings.set('emulation.setNetworkConditions', { networkConditions: offline ? { type: 'offline' } : null }),
      settings.connection.inWindow('handleRequests', { offline }),
    ]),
  },
  {
    keys: ['headers'],
    apply: (settings, { headers = {} }) => Promise.all([
      settings.set('network.setExtraHeaders', { headers: protocolHeaders(Object.entries(headers).map(([name, value]) => ({ name, value }))) }),
      settings.connection.inWindow('handleRequests', { headers }),
    ]),
  },
  {
    keys: ['scripts'],
    async apply(settings, { scripts = {} }) {
      const purposes = new Set([...settings.kept.keys().filter((name) => name.startsWith('script ')), ...Object.keys(scripts).map((purpose) => `script ${purpose}`)]);
      // In turn, since they run in the order in which they were added.
      for (const name of purposes) {
        const source = scripts[name.slice('script '.length)];
        await settings.keep(name, source !== undefined && ['script.addPreloadScript', { functionDeclaration: `() => void (0, eval)(${JSON.stringify(source)})`, userContexts: [settings.id] }]);
      }
    },
  },
  {
    keys: ['mockScript'],
    apply: (settings, { mockScript }) => settings.runEverywhere('socket reports', mockScript && "(send) => { globalThis.flowctlSocket = (text) => send('socket ' + text); }"),
  },
  { keys: ['wholeLines'], apply: (settings, { wholeLines }) => settings.runEverywhere('console', wholeLines ? `() => ${DESCRIBING_SCRIPT}` : undefined) },
];

/** @type {(settings: Settings, setup: Setup) => Promise<unknown>} A permission that was given stays. */
async function grant({ connection, granted }, { permissions, geolocation }) {
  if (!permissions && !geolocation) granted.clear();
  for (const name of [...(permissions ?? []), ...(geolocation ? ['geolocation'] : [])]) {
    if (!Object.hasOwn(PERMISSIONS, name)) throw new Failure(`the browser has no permission named ${quote(name)}`);
    for (const each of PERMISSIONS[name]) granted.add(each);
  }
  return connection.inWindow('setPreferences', Object.fromEntries(Object.values(PERMISSIONS).flat().map((each) => (
    each === 'clipboard' ? [OPEN_CLIPBOARD, granted.has(each)] : [`permissions.default.${each}`, granted.has(each) ? 1 : null]))));
}

/** @type {Record<string, string>} The command that undoes each. */
const REMOVERS = { 'network.addDataCollector': 'network.removeDataCollector', 'network.addIntercept': 'network.removeIntercept', 'script.addPreloadScript': 'script.removePreloadScript' };

export class Settings {
  /**
   * @param {import('./connection.js').Connection} connection
   * @param {string} id That of the user context.
   * @param {Setup} setup
   */
  constructor(connection, id, setup) {
    this.connection = connection;
    this.id = id;
    this.setup = setup;
    /** @type {() => string[]} The ids of the frames that are open. */
    this.frames = () => [];
    /** @type {Set<string>} */
    this.granted = new Set();
    /** @type {Map<string, {command: string, method: string, added: Promise<object>}>} */
    this.kept = new Map();
    /** @type {Map<object, {values: string, done: Promise<unknown>}>} Each of a session's tabs asks for the same. */
    this.applied = new Map();
    this.gone = false;
    this.wasMobile = false;
  }

  /** @param {(keyof Setup)[]} [changed] */
  apply(changed) {
    const { setup } = this;
    return Promise.all(SETTINGS.filter(({ keys }) => keys.some((key) => (changed ? changed.includes(key) : key === 'touch' || setup[key] !== undefined))).map((setting) => {
      const values = JSON.stringify(setting.keys.map((key) => setup[key]));
      const last = this.applied.get(setting);
      if (last?.values === values) return last.done;
      const done = Promise.resolve(setting.apply(this, setup));
      this.applied.set(setting, { values, done });
      return done;
    }));
  }

  /** Undoes what would outlast the user context. */
  lift() {
    this.gone = true;
    return Promise.all(Array.from(this.applied.keys(), (setting) => /** @type {typeof SETTINGS[0]} */ (setting).apply(this, {})));
  }

  /** @type {(method: string, params: object) => unknown} */
  set(method, params) {
    return this.gone || this.connection.send(method, { ...params, userContexts: [this.id] });
  }

  /** @type {(name: string, command: [string, object] | false) => Promise<unknown>} Adds something in place of what had its name, or removes that. */
  keep(name, command) {
    const old = this.kept.get(name);
    const text = JSON.stringify(command);
    if (old?.command === text) return old.added;
    if (command) this.kept.set(name, { command: text, method: command[0], added: this.connection.send(...command) });
    else this.kept.delete(name);
    return Promise.all([this.kept.get(name)?.added, old?.added.then((id) => this.connection.send(REMOVERS[old.method], id))]);
  }

  /** @type {(name: string, functionDeclaration?: string) => Promise<unknown>} In the page's own world of the documents that are there, and of later ones. */
  runEverywhere(name, functionDeclaration) {
    const call = { functionDeclaration, arguments: [channel('page')] };
    return Promise.all([
      this.keep(name, functionDeclaration !== undefined && ['script.addPreloadScript', { ...call, userContexts: [this.id] }]),
      ...(functionDeclaration ? this.frames() : []).map((context) => this.connection.send('script.callFunction', { ...call, target: { context }, awaitPromise: false }).catch(ignore)),
    ]);
  }

  /** @type {<T>(work: () => Promise<T>) => Promise<T>} */
  async withClipboard(work) {
    await this.connection.inWindow('setPreferences', { [OPEN_CLIPBOARD]: true });
    return work().finally(() => this.connection.inWindow('setPreferences', { [OPEN_CLIPBOARD]: this.granted.has('clipboard') }));
  }

  pauseReplies() {
    return this.keep('replies', ['network.addIntercept', { phases: ['responseStarted'] }]);
  }
}
