// What the page scripts and the worker both do with strings.

/**
 * @param {string} text
 * @param {number} limit
 */
export function shorten(text, limit) {
  return text.length > limit ? `${text.slice(0, limit - 1).toWellFormed()}…` : text;
}

/** @param {string} url It is given back as it is sent, and as the address bar shows it. */
export function urlForms(url) {
  try {
    return [url, decodeURI(url)];
  } catch {
    return [url];
  }
}
