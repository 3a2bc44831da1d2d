// Slows a session down, to bring out races.

class Stress {
  /** @param {import('../session.js').Session} session */
  constructor(session) {
    this.session = session;
    this.slowdown = 1;
    /** @type {Map<string, number>} How often each path has been asked for. */
    this.asked = new Map();
  }

  /** @param {Record<string, number>} settings */
  start({ cpu, seed, max_delay_ms: maxDelayMs }) {
    this.slowdown = cpu;
    this.session.routes.hold = (request) => new Promise((resolve) => setTimeout(resolve, maxDelayMs * this.share(seed, request)));
    return this.apply();
  }

  /**
   * A request's share of the longest delay. Ports and queries change from run to run, and so does
   * the order among different paths, so none of them counts.
   * @param {number} seed
   * @param {{method: string, url: string}} request
   */
  share(seed, { method, url }) {
    const name = `${method} ${new URL(url).pathname}`;
    const count = (this.asked.get(name) ?? 0) + 1;
    this.asked.set(name, count);
    // Squared, most delays are short and a few are long, which is what reorders replies.
    return fraction(seed, `${count} ${name}`) ** 2;
  }

  /** @param {import('../tab.js').Channel} channel */
  prepare(channel) {
    return channel.send('Emulation.setCPUThrottlingRate', { rate: this.slowdown });
  }

  apply() {
    return Promise.all([this.session.routes.update(), this.session.everywhere((channel) => this.prepare(channel))]);
  }

  undo() {
    this.slowdown = 1;
    this.session.routes.hold = undefined;
    return this.apply();
  }
}

/**
 * Hashes a seed and a text to a number from 0 up to 1.
 * @param {number} seed
 * @param {string} text
 */
function fraction(seed, text) {
  let hash = seed;
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return (Math.imul(hash, 0x9e3779b1) >>> 0) / 2 ** 32;
}

/** @type {Record<string, (job: import('../job.js').Job) => Promise<unknown>>} */
export const STRESS_ACTIONS = {
  async stress({ session, args }) {
    await session.addOn(Stress).start(args);
  },
};
