// The browser's own refusals, in words.

/** @type {[RegExp, string][]} */
const MEANINGS = [
  [/^Invalid timezone/i, 'the browser does not know that time zone; write one like Europe/Berlin'],
  [/^Invalid locale/i, 'the browser does not know that locale; write one like de-DE'],
  [/^Invalid header (name|value)|^Invalid header:/i, 'a header has a character that HTTP does not allow'],
  [/^Invalid characters found in/i, 'the user agent or the locale has a character that HTTP does not allow'],
  [/^Invalid geolocation/i, 'the latitude must be from -90 to 90, and the longitude from -180 to 180'],
  [/invalid URL/i, 'the browser does not take that for an address'],
  [/^Cannot (access|attach)|^Not allowed|not allowed\.?$/i, 'the browser closes that page to extensions; --browser shell has no such pages'],
  [/^Detached while|not attached|^Session with given id|^No target|Target closed/i, 'the tab or frame went away while the step was using it'],
  [/context|navigated or closed|^No (node|frame)|^Could not find (node|object)/i, 'the page changed or navigated while the step was using it'],
  [/^Unable to capture screenshot/i, 'the browser could not draw the picture: the page may be too large, or hidden'],
  [/wasn't found$/, 'this browser is too old for that; flowctl install gets a newer one'],
  [/^Object reference chain is too long|couldn't be returned by value/i, 'the value is nested too deeply, or refers to itself'],
];

/** @param {string} message */
export function explain(message) {
  return MEANINGS.find(([pattern]) => pattern.test(message))?.[1];
}
