// Named gates, at which routes keep replies back until a step releases them.

import { ignore } from './problems.js';

/** @typedef {{isOpen: boolean, reached: boolean, opening: PromiseWithResolvers<unknown>}} Gate */

export class Gates {
  constructor() {
    /** @type {Map<string, Gate>} */
    this.byName = new Map();
    /** @type {Map<string, {name: string, fail: () => Promise<unknown>}>} The requests whose reply is kept back, by id. */
    this.held = new Map();
    this.abandoned = false;
  }

  /** @param {string} name One that was released closes again. */
  close(name) {
    if (this.byName.get(name)?.isOpen !== false) this.byName.set(name, { isOpen: false, reached: false, opening: Promise.withResolvers() });
  }

  /** @type {(name: string, id: string, fail: () => Promise<unknown>) => Promise<unknown> | undefined} Ends when the reply may go on. */
  enter(name, id, fail) {
    const gate = this.byName.get(name);
    if (!gate || gate.isOpen) return undefined;
    gate.reached = true;
    if (this.abandoned) fail().catch(ignore);
    else this.held.set(id, { name, fail });
    return gate.opening.promise;
  }

  /**
   * @param {string} name
   * @returns {string[]} The requests that it held.
   */
  open(name) {
    const ids = Array.from(this.held).filter(([, held]) => held.name === name).map(([id]) => id);
    for (const id of ids) this.held.delete(id);
    const gate = this.byName.get(name);
    if (gate) Object.assign(gate, { isOpen: true }).opening.resolve(true);
    return ids;
  }

  /** Fails all that is held, now or later. Left to itself, the browser would send it to the server once nobody intercepts. */
  abandon() {
    this.abandoned = true;
    const failing = Array.from(this.held.values(), ({ fail }) => fail());
    this.held.clear();
    return Promise.allSettled(failing);
  }
}
