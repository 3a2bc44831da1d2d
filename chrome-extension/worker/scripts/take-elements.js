// Runs in the page's own world.

/**
 * @param {string} token The one under which page/handover.js offers them.
 * @returns {Node[] | undefined} Nothing if one has left the page since.
 */
export function takeElements(token) {
  /** @type {Node[]} */
  const elements = [];
  let whole = true;
  const take = (/** @type {any} */ { relatedTarget, detail: inShadow }) => {
    // A browser that hid a shadow root would give its host instead.
    whole &&= Boolean(relatedTarget) && (relatedTarget.getRootNode() !== document) === Boolean(inShadow);
    elements.push(relatedTarget);
  };
  window.addEventListener(`${token} given`, take);
  window.dispatchEvent(new CustomEvent(token));
  window.removeEventListener(`${token} given`, take);
  return whole && elements.length ? elements : undefined;
}
