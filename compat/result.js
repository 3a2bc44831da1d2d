/**
 * Shows what a library told the app, so that flows check its model and not only what it drew.
 * @param {string} text
 */
export function showResult(text) {
  document.querySelector("output[aria-label=Result]").textContent = text;
}
