// Slows a session down, to bring out races.

export class Stress {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    /** @type {Map<string, number>} How often each path has been asked for. */
    this.asked = new Map();
  }

  /** @param {Args['stress']} settings */
  start({ cpu, seed, max_delay_ms: maxDelayMs }) {
    return this.apply(cpu, (request) => new Promise((resolve) => setTimeout(resolve, maxDelayMs * this.share(seed, request))));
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

  /** @type {(slowdown?: number, delay?: Session['routes']['delay']) => Promise<unknown>} */
  apply(slowdown, delay) {
    this.session.routes.delay = delay;
    return Promise.all([this.session.routes.update(), this.session.configure({ slowdown })]);
  }

  undo() {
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
