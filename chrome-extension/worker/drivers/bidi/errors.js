// Firefox's errors, in flowctl's words.

/** @type {[RegExp, string][]} The engine knows network errors by Chromium's names. */
const NETWORK_ERRORS = [
  [/BINDING_ABORTED|BINDING_CANCELLED|PARSED_DATA_CACHED|DOM_ABORT/, 'ABORTED'],
  [/PROXY/, 'PROXY_CONNECTION_FAILED'],
  [/CONNECTION_REFUSED/, 'CONNECTION_REFUSED'],
  [/UNKNOWN_HOST/, 'NAME_NOT_RESOLVED'],
  [/REDIRECT_LOOP/, 'TOO_MANY_REDIRECTS'],
  [/OFFLINE/, 'INTERNET_DISCONNECTED'],
  [/PORT_ACCESS_NOT_ALLOWED|deniedPortAccess/, 'UNSAFE_PORT'],
  [/NET_ERROR_RESPONSE|NET_EMPTY_RESPONSE/, 'HTTP_RESPONSE_CODE_FAILURE'],
  [/NET_RESET|NET_INTERRUPT/, 'CONNECTION_RESET'],
  [/NET_TIMEOUT/, 'TIMED_OUT'],
  [/PARTIAL_TRANSFER/, 'CONTENT_LENGTH_MISMATCH'],
  [/FILE_NOT_FOUND/, 'FILE_NOT_FOUND'],
  [/UNKNOWN_PROTOCOL/, 'UNKNOWN_URL_SCHEME'],
  [/MODULE_SECURITY, 0x2F(E9|DF)/i, 'SSL_PROTOCOL_ERROR'],
  [/MODULE_SECURITY/, 'CERT_AUTHORITY_INVALID'],
  [/XFO_VIOLATION|FRAME_ANCESTOR|CORP_FAILED|COEP_FAILED/, 'BLOCKED_BY_RESPONSE'],
  [/NS_ERROR_(ABORT|DOM_BAD_URI|FAILURE)\b/, 'FAILED'],
];

/** @param {string} text */
export function networkError(text) {
  const name = NETWORK_ERRORS.find(([pattern]) => pattern.test(text))?.[1] ?? /NS_(?:ERROR_)?(\w+)/.exec(text)?.[1] ?? 'FAILED';
  return `net::ERR_${name}`;
}

/** @type {[RegExp, string][]} */
const MEANINGS = [
  [/timezone/i, 'the browser does not know that time zone; write one like Europe/Berlin'],
  [/locale/i, 'the browser does not know that locale; write one like de-DE'],
  [/"header" (name|value)/, 'a header has a character that HTTP does not allow'],
  [/latitude|longitude/, 'the latitude must be from -90 to 90, and the longitude from -180 to 180'],
  [/valid URL/, 'the browser does not take that for an address'],
  [/^no such (frame|node|element)/, 'the page changed or navigated while the step was using it'],
  [/^unable to capture screen/, 'the browser could not draw the picture: the page may be too large, or hidden'],
  [/^unknown command/, 'this Firefox is too old for that'],
];

/** @param {string} message */
export function explain(message) {
  return MEANINGS.find(([pattern]) => pattern.test(message))?.[1];
}
