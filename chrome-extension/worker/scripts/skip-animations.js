// Runs in the page's own world, where alone a new shadow root or a call of animate() can be heard of.

/** @param {boolean} skipping */
export function skipAnimations(skipping) {
  const key = Symbol.for('flowctl.animations');
  const scope = /** @type {any} */ (globalThis);
  if (key in scope) {
    scope[key](skipping);
    return;
  }
  // A look computes styles, so changes are gathered. A frame request would be taken for the page's own.
  const GATHER_MS = 4;
  const postTask = scope.scheduler.postTask.bind(scope.scheduler);
  /** @type {Set<WeakRef<Document | ShadowRoot>>} */
  const roots = new Set();
  const known = new WeakSet();
  const observer = new MutationObserver(lookSoon);
  let due = false;

  function lookSoon() {
    if (due || !skipping) return;
    due = true;
    postTask(finishAll, { delay: GATHER_MS });
  }

  // The browser itself then fires what is left of each one's events, in their order.
  function finishAll() {
    due = false;
    for (const reference of skipping ? roots : []) {
      const root = reference.deref();
      if (!root) roots.delete(reference);
      for (const animation of root?.isConnected ? root.getAnimations() : []) if (endsByItself(animation)) animation.finish();
    }
  }

  /** @param {Animation} animation */
  function endsByItself({ playState, playbackRate, timeline, effect }) {
    return playState === 'running' && playbackRate !== 0 && timeline instanceof DocumentTimeline && Number.isFinite(effect?.getComputedTiming().endTime);
  }

  /** @param {Document | ShadowRoot} root */
  function watch(root) {
    if (known.has(root)) return;
    known.add(root);
    roots.add(new WeakRef(root));
    observer.observe(root, { subtree: true, childList: true, attributes: true });
    // A CSS animation with a delay has no event at first, so what may have set one off counts too.
    for (const type of ['transitionrun', 'animationstart', 'pointerover', 'focusin', 'change', 'load']) root.addEventListener(type, lookSoon, true);
  }

  /** @param {Document | ShadowRoot} root Finds the open roots that the parser made, or that were there first. */
  function watchAllIn(root) {
    watch(root);
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) watchAllIn(shadowRoot);
    lookSoon();
  }

  /** @type {(owner: any, name: string, after: (result: any, self: any) => void) => void} */
  const follow = (owner, name, after) => {
    owner[name] = new Proxy(owner[name], {
      apply(method, self, args) {
        const result = Reflect.apply(method, self, args);
        after(result, self);
        return result;
      },
    });
  };

  follow(Element.prototype, 'attachShadow', watch);
  follow(Element.prototype, 'animate', lookSoon);
  // One that turns round is listed nowhere until it is under way.
  const finishWhenReady = (/** @type {unknown} */ _, /** @type {Animation} */ animation) => animation.ready.then(() => {
    postTask(() => skipping && endsByItself(animation) && animation.finish(), { delay: GATHER_MS });
  }, () => {});
  // A page may have a class of its own named Animation.
  for (const name of ['play', 'reverse']) follow(Object.getPrototypeOf(CSSAnimation.prototype), name, finishWhenReady);
  document.addEventListener('DOMContentLoaded', () => watchAllIn(document));
  watchAllIn(document);
  Object.defineProperty(scope, key, {
    value(/** @type {boolean} */ now) {
      skipping = now;
      lookSoon();
    },
  });
}
