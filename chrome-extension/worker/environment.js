// What a session's pages find around them: emulation, the clock and scripts that run first.

import { installClock } from './scripts/clock.js';

/** @type {Emulation} */
const MANAGED_DEFAULTS = { viewport: { width: 1280, height: 720 }, color_scheme: 'light', reduced_motion: 'no-preference' };

export class Environment {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Emulation} What flows have asked for. */
    this.settings = {};
    /** @type {number | undefined} */
    this.clockMs = undefined;
  }

  /** @returns {Emulation} */
  effective() {
    return { ...(this.session.borrowed ? {} : MANAGED_DEFAULTS), ...this.settings };
  }

  /** @param {Emulation} settings */
  async emulate(settings) {
    const changes = { ...settings, ...(settings.headers && { headers: { ...this.settings.headers, ...settings.headers } }) };
    Object.assign(this.settings, changes);
    // Turning touch off does not bring back the mouse that the command line set.
    if (settings.touch) this.session.leftovers.note('touch emulation');
    if ('offline' in settings || settings.headers) await this.session.requests.enable();
    await this.session.configure(changes);
  }

  /** @param {string} source */
  addInitScript(source) {
    return this.setScript(`init ${Object.keys(this.session.setup.scripts ?? {}).length}`, source);
  }

  /** @param {number} ms */
  setClock(ms) {
    this.clockMs = ms;
    return this.setScript('clock', clockScript(ms));
  }

  /** @type {(purpose: string, source: string) => Promise<unknown>} */
  setScript(purpose, source) {
    return this.session.configure({ scripts: { ...this.session.setup.scripts, [purpose]: source } });
  }

  clearScripts() {
    this.clockMs = undefined;
    return this.session.ensure('scripts', undefined);
  }

  async clear() {
    const keys = /** @type {(keyof Emulation)[]} */ (Object.keys(this.settings));
    this.settings = {};
    const defaults = this.effective();
    await Promise.all([this.clearScripts(), this.session.configure(Object.fromEntries(keys.map((key) => [key, defaults[key]])))]);
  }
}

/** @param {number} ms */
export function clockScript(ms) {
  return `(${installClock})(${ms})`;
}
