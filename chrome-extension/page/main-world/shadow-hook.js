// Runs in the page's own world, and tells shell.js of closed shadow roots. They stay closed to the page.
(() => {
  const { apply } = Reflect;
  const { InputEvent, StaticRange } = globalThis;
  const dispatch = performance.dispatchEvent.bind(performance);

  /**
   * A range is the one part of an event that reaches another world without being retargeted.
   * @param {ShadowRoot[]} roots With none, the document is to be scanned.
   */
  const report = (roots) => dispatch(new InputEvent('flowctl-shadow', {
    targetRanges: roots.map((root) => new StaticRange({ startContainer: root, startOffset: 0, endContainer: root, endOffset: 0 })),
  }));

  /**
   * @param {any} owner
   * @param {string} name
   * @param {(result: any, args: any[]) => void} after
   */
  const watch = (owner, name, after) => {
    owner[name] = new Proxy(owner[name], {
      apply(method, self, args) {
        const result = apply(method, self, args);
        after(result, args);
        return result;
      },
    });
  };

  watch(Element.prototype, 'attachShadow', (root) => root.mode === 'closed' && report([root]));
  for (const owner of [Element.prototype, ShadowRoot.prototype]) watch(owner, 'setHTMLUnsafe', (_, [html]) => /shadowrootmode/i.test(html) && report([]));
})();
