// Runs in the page's own world.

/**
 * An open file chooser keeps its input alive, but an intercepted one does not, and a page
 * may have dropped the input that it made. This holds those that scripts open meanwhile.
 * @returns {() => void} Lets go, and restores the page's methods.
 */
export function holdInputs() {
  const held = new Set();
  /** @type {[any, string][]} */
  const openers = [[HTMLElement.prototype, 'click'], [HTMLInputElement.prototype, 'showPicker'], [EventTarget.prototype, 'dispatchEvent']];
  const restorers = openers.map(([owner, name]) => {
    const original = owner[name];
    const holding = (owner[name] = new Proxy(original, {
      apply(method, self, args) {
        if (self instanceof HTMLInputElement) held.add(self);
        return Reflect.apply(method, self, args);
      },
    }));
    return () => owner[name] === holding && (owner[name] = original);
  });
  return () => {
    for (const restore of restorers) restore();
    held.clear();
  };
}
