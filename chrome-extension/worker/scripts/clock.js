// The fake clock. installClock is stringified and run in the page's own world, so it uses nothing from outside itself.

/**
 * @typedef {object} FakeTimer
 * @property {number} id
 * @property {'timer' | 'frame' | 'idle'} kind
 * @property {() => void} run
 * @property {number} delay 0 for what waits only for its turn: a zero-delay timer, a frame or idle time.
 * @property {boolean} repeats
 * @property {number} at When it is due, on the performance.now scale.
 * @property {number} order Breaks ties in `at`.
 * @property {number} depth How many callbacks without a delay led to it within one advance.
 * @property {boolean} armed A real callback is pending for it.
 */

/**
 * Replaces the page's clocks and timers with ones that stand still at startMs, and leaves their controls at
 * `globalThis[Symbol.for('flowctl.clock')]`. `set(ms)` changes the date and leaves timers their remaining delays;
 * `advance(ms)` lets time pass. Callbacks that wait for no time still run by themselves, so that pages render.
 * @param {number} startMs
 */
export function installClock(startMs) {
  // A sandboxed frame that may run no script would never finish an advance.
  if (matchMedia('(scripting: none)').matches) return;
  const controlsKey = Symbol.for('flowctl.clock');
  const installed = Reflect.get(globalThis, controlsKey);
  if (installed) {
    installed.set(startMs);
    return;
  }

  const FRAME_MS = 16;
  const IDLE_MS = 50;
  const MAX_TIMERS_PER_ADVANCE = 1_000_000;
  const MAX_REAL_MS_PER_ADVANCE = 20_000;

  const page = /** @type {Record<string, any>} */ (globalThis);
  const RealDate = Date;
  const realNow = performance.now.bind(performance);
  const report = page.reportError.bind(page);
  const realRequest = { timer: page.setTimeout.bind(page), frame: page.requestAnimationFrame.bind(page), idle: page.requestIdleCallback.bind(page) };
  const realCancel = { timer: page.clearTimeout.bind(page), frame: page.cancelAnimationFrame.bind(page), idle: page.cancelIdleCallback.bind(page) };
  const turns = new MessageChannel();

  let ticks = Math.ceil(realNow());
  let origin = startMs - ticks;
  const now = () => Math.floor(origin + ticks);

  /** @type {Map<number, FakeTimer>} */
  const timers = new Map();
  /** @type {FakeTimer[]} Sorted with the next one due last. */
  const queue = [];
  // Far above the browser's own ids, which the clear functions pass on.
  let lastId = 1_000_000_000;
  let lastOrder = 0;
  let advancing = false;
  let depth = 0;
  let lastAdvance = Promise.resolve();

  /** @param {FakeTimer} timer */
  function placeOf(timer) {
    let low = 0;
    for (let high = queue.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((queue[middle].at - timer.at || queue[middle].order - timer.order) > 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * An endless chain of frames or zero delays is slowed ever more, so that any span is crossed in few callbacks.
   * @param {FakeTimer} timer
   */
  function dueTime(timer) {
    if (timer.delay) return ticks + timer.delay;
    const slowdown = Math.floor(1.01 ** Math.max(0, timer.depth - 600));
    if (timer.kind === 'timer') return timer.depth > 100 ? ticks + 4 * slowdown : ticks;
    return (Math.floor(ticks / FRAME_MS) + slowdown) * FRAME_MS;
  }

  /** @param {FakeTimer} timer */
  function enqueue(timer) {
    timer.depth = advancing && !timer.delay ? depth + 1 : 0;
    timer.at = dueTime(timer);
    timer.order = ++lastOrder;
    timers.set(timer.id, timer);
    queue.splice(placeOf(timer), 0, timer);
    if (timer.delay || timer.armed || advancing) return;
    timer.armed = true;
    realRequest[timer.kind](() => {
      timer.armed = false;
      if (!advancing && timers.has(timer.id)) fire(timer);
    });
  }

  /** @param {FakeTimer} timer */
  function dequeue(timer) {
    timers.delete(timer.id);
    queue.splice(placeOf(timer), 1);
  }

  /** @param {FakeTimer} timer */
  function fire(timer) {
    dequeue(timer);
    depth = timer.depth;
    if (timer.repeats) enqueue(timer);
    try {
      timer.run();
    } catch (error) {
      report(error);
    }
  }

  /** @type {(kind: FakeTimer['kind'], run: () => void, delay?: number, repeats?: boolean) => number} */
  const schedule = (kind, run, delay = 0, repeats = false) => {
    const id = ++lastId;
    enqueue({ id, kind, run, delay, repeats, at: 0, order: 0, depth: 0, armed: false });
    return id;
  };

  /** @type {(kind: FakeTimer['kind']) => (id: unknown) => void} */
  const canceller = (kind) => (id) => {
    const timer = timers.get(Number(id));
    if (!timer) realCancel[kind](id);
    else if (timer.kind === kind) dequeue(timer);
  };

  /** A task of its own, so that every pending promise callback has run. */
  const nextTurn = () => new Promise((resolve) => {
    turns.port1.onmessage = resolve;
    turns.port2.postMessage(0);
  });

  /** @param {number} ms */
  async function runFor(ms) {
    if (!(ms >= 0 && Number.isFinite(ms))) throw new RangeError(`the clock cannot advance by ${ms} ms`);
    const [start, realStart] = [ticks, realNow()];
    advancing = true;
    depth = 0;
    try {
      await nextTurn();
      for (let fired = 0, timer; (timer = queue.at(-1)) && timer.at <= start + ms; fired++) {
        if (fired >= MAX_TIMERS_PER_ADVANCE || realNow() - realStart > MAX_REAL_MS_PER_ADVANCE) {
          throw new Error(`the clock gave up after ${fired} timers, ${ticks - start} ms into ${ms} ms: ` +
            'the page keeps setting more; advance by less, or use "set" to jump without firing timers');
        }
        ticks = timer.at;
        fire(timer);
        await nextTurn();
      }
      ticks = start + ms;
    } finally {
      advancing = false;
      for (const timer of queue.filter(({ delay }) => !delay).reverse()) {
        dequeue(timer);
        enqueue(timer);
      }
    }
  }

  function fakeTimers() {
    /** @type {(repeats: boolean) => (handler: unknown, delay?: unknown, ...args: unknown[]) => number} */
    const setter = (repeats) => (handler, delay, ...args) => {
      const run = () => (typeof handler === 'function' ? handler.apply(page, args) : page.eval(handler));
      return schedule('timer', run, Math.max(0, Number(delay) | 0), repeats);
    };
    /** @type {(kind: FakeTimer['kind'], argument: () => unknown) => (callback: unknown) => number} */
    const requester = (kind, argument) => (callback) => {
      if (typeof callback !== 'function') return realRequest[kind](callback); // Throws the browser's own error.
      return schedule(kind, () => callback(argument()));
    };
    page.setTimeout = setter(false);
    page.setInterval = setter(true);
    page.clearTimeout = page.clearInterval = canceller('timer');
    page.requestAnimationFrame = requester('frame', () => ticks);
    page.cancelAnimationFrame = canceller('frame');
    page.requestIdleCallback = requester('idle', () => {
      // Real time, or a loop that works until the deadline would never end.
      const end = realNow() + IDLE_MS;
      return { didTimeout: false, timeRemaining: () => Math.max(0, end - realNow()) };
    });
    page.cancelIdleCallback = canceller('idle');
    const realTimeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => {
      if (!(ms >= 0 && ms <= Number.MAX_SAFE_INTEGER)) return realTimeout(ms);
      const controller = new AbortController();
      schedule('timer', () => controller.abort(new DOMException('signal timed out', 'TimeoutError')), Math.floor(ms));
      return controller.signal;
    };
  }

  function fakeDates() {
    RealDate.now = now;
    page.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
      apply: () => new RealDate(now()).toString(),
      construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [now()], newTarget),
    });

    const formats = Intl.DateTimeFormat.prototype;
    const realFormatOf = /** @type {() => (date: unknown) => string} */ (Object.getOwnPropertyDescriptor(formats, 'format')?.get);
    const realFormatToParts = formats.formatToParts;
    Object.defineProperty(formats, 'format', {
      get() {
        const format = realFormatOf.call(this);
        return (date = now()) => format(date);
      },
    });
    formats.formatToParts = function formatToParts(date = now()) {
      return realFormatToParts.call(this, date);
    };

    if (!page.Temporal) return;
    const { Now, Instant } = page.Temporal;
    const instant = () => Instant.fromEpochMilliseconds(now());
    const zoned = (zone = Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
    Now.instant = instant;
    Now.zonedDateTimeISO = zoned;
    for (const type of ['DateTime', 'Date', 'Time']) {
      Now[`plain${type}ISO`] = (/** @type {unknown} */ zone) => zoned(zone)[`toPlain${type}`]();
    }
  }

  function fakeTimestamps() {
    Performance.prototype.now = () => ticks;
    Object.defineProperty(Performance.prototype, 'timeOrigin', { get: () => origin });
    // Pages compare an event's time with performance.now().
    /** @type {WeakMap<Event, number>} */
    const stamps = new WeakMap();
    Object.defineProperty(Event.prototype, 'timeStamp', {
      get() {
        if (!stamps.has(this)) stamps.set(this, ticks);
        return stamps.get(this);
      },
    });
    // Vue 3 stamps an event with Date.now() and skips handlers that are not older, which under a paused clock is all.
    Object.defineProperty(Event.prototype, '_vts', {
      configurable: true,
      set() {
        Object.defineProperty(this, '_vts', { value: Infinity, writable: true, configurable: true });
      },
    });
  }

  fakeTimers();
  fakeDates();
  fakeTimestamps();
  Object.defineProperty(globalThis, controlsKey, {
    value: {
      /** @param {number} ms */
      set(ms) {
        origin = ms - ticks;
      },
      /** @param {number} ms */
      advance(ms) {
        const done = lastAdvance.then(() => runFor(ms));
        lastAdvance = done.catch(() => {});
        return done;
      },
    },
  });
}
