// Lends page/firefox.js what only a content script can do. That takes it before any script of the page has run.

dispatchEvent(new CustomEvent('flowctl-powers', {
  detail: cloneInto({
    closedRootOf: (/** @type {any} */ element) => element.openOrClosedShadowRoot,
    // No policy of the page applies to it, and window/requests.js stops it before it leaves.
    sendMarker: (/** @type {() => void} */ ended) => void fetch('https://marker.flowctl.invalid/', { cache: 'no-store' }).catch(() => {}).then(() => ended()),
  }, window, { cloneFunctions: true }),
}));
