// What a session's pages find around them: emulation, the clock and scripts that run first.

import { ignore } from './problems.js';
import { blockServiceWorkers } from './scripts/block-service-workers.js';
import { installClock } from './scripts/clock.js';
import { skipAnimations } from './scripts/skip-animations.js';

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
    if ('offline' in settings || settings.headers || settings.service_workers) await this.session.requests.enable();
    await Promise.all([
      this.session.configure(changes),
      settings.service_workers && this.turn(blockServiceWorkers, settings.service_workers === 'block'),
      settings.animations && this.turn(skipAnimations, settings.animations === 'skip'),
    ]);
  }

  /** @type {(script: (on: boolean) => void, on: boolean) => Promise<unknown>} Turns a script on or off, in open documents and later ones. */
  turn(script, on) {
    const source = `(${script})(${on})`;
    return Promise.all([this.setScript(script.name, source), this.runInPages(source)]);
  }

  /** @param {string} source */
  runInPages(source) {
    return Promise.all(this.session.pageWorlds().map((world) => world.driver.evaluate(world, source).catch(ignore)));
  }

  /** @type {On<'onPasskey'>} A passkey belongs to the user, so every tab gets it, with its count of uses. */
  onPasskey({ id, passkey }) {
    const { session } = this;
    if (!session.setup.passkeys) return;
    const keyring = new Map(session.setup.keyring);
    if (passkey) keyring.set(id, passkey);
    else keyring.delete(id);
    session.configure({ keyring }).catch(ignore);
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
    if (this.settings.service_workers === 'block') await this.runInPages(`(${blockServiceWorkers})(false)`);
    if (this.settings.animations === 'skip') await this.runInPages(`(${skipAnimations})(false)`);
    this.settings = {};
    this.session.setup.keyring = undefined;
    const defaults = this.effective();
    await Promise.all([this.clearScripts(), this.session.configure(Object.fromEntries(keys.map((key) => [key, defaults[key]])))]);
  }
}

/** @param {number} ms */
export function clockScript(ms) {
  return `(${installClock})(${ms})`;
}
