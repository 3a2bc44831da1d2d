// Runs in the page's own world, where alone an element's ElementInternals can be read. page/internals.js asks it.
(() => {
  const { apply } = Reflect;
  const { InputEvent, StaticRange, WeakRef } = globalThis;
  const { stringify } = JSON;
  const dispatch = performance.dispatchEvent.bind(performance);
  const listen = performance.addEventListener.bind(performance);
  const PROPERTIES = ['role', 'ariaChecked', 'ariaDisabled', 'ariaExpanded', 'ariaHasPopup', 'ariaHidden', 'ariaLabel', 'ariaLevel',
    'ariaMultiSelectable', 'ariaPressed', 'ariaReadOnly', 'ariaSelected', 'ariaValueNow', 'ariaValueText'];

  /** @type {Set<WeakRef<Element>>} */
  const elements = new Set();
  /** @type {WeakMap<Element, any>} */
  const internals = new WeakMap();

  // A range is the one part of an event that takes a node to another world.
  function answer() {
    const targetRanges = [];
    const attributes = [];
    for (const reference of elements) {
      const element = reference.deref();
      if (!element) elements.delete(reference);
      if (!element?.isConnected) continue;
      const own = internals.get(element);
      const labelledBy = own.ariaLabelledByElements?.map((/** @type {Element} */ label) => label.textContent).join(' ');
      const set = PROPERTIES.map((name) => [name, (name === 'ariaLabel' && labelledBy) || own[name]]).filter(([, value]) => value !== null);
      if (!set.length) continue;
      targetRanges.push(new StaticRange({ startContainer: element, startOffset: 0, endContainer: element, endOffset: 0 }));
      attributes.push(Object.fromEntries(set.map(([name, value]) => [name.replace(/^aria/, 'aria-').toLowerCase(), value])));
    }
    dispatch(new InputEvent('flowctl-internals', { targetRanges, data: stringify(attributes) }));
  }

  HTMLElement.prototype.attachInternals = new Proxy(HTMLElement.prototype.attachInternals, {
    apply(method, element, args) {
      const attached = apply(method, element, args);
      internals.set(element, attached);
      elements.add(new WeakRef(element));
      listen('flowctl-ask-internals', answer);
      return attached;
    },
  });
})();
