// The browser's network errors, in words.

/** @type {[RegExp, string][]} */
const MEANINGS = [
  [/^CONNECTION_REFUSED/, 'nothing is listening there: is the server running?'],
  [/^NAME_NOT_RESOLVED/, 'the host name is not known'],
  [/^TOO_MANY_REDIRECTS/, 'the server redirects without end'],
  [/^CERT_AUTHORITY_INVALID/, 'the certificate is not trusted; --ignore-https-errors accepts it'],
  [/^CERT_/, 'the certificate is not valid for this host today; --ignore-https-errors accepts it'],
  [/^SSL_PROTOCOL_ERROR/, 'the server does not speak HTTPS there: is the address meant to start with http://?'],
  [/SSL/, 'the browser and the server could not agree on a secure connection'],
  [/^INTERNET_DISCONNECTED/, 'the browser is offline'],
  [/^UNSAFE_PORT/, 'the browser refuses that port'],
  [/^UNSAFE_REDIRECT/, 'the server redirects to a kind of address that the browser does not follow'],
  [/^(EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED|ABORTED))/, 'the server closed the connection without an answer'],
  [/^(CONNECTION_)?TIMED_OUT|^ADDRESS_(UNREACHABLE|INVALID)/, 'the host cannot be reached'],
  [/PROXY|TUNNEL|SOCKS/, 'the proxy could not be reached, or refused the request'],
  [/^FILE_NOT_FOUND/, 'there is no such file'],
  [/^(INVALID_(HTTP_)?RESPONSE|INVALID_REDIRECT|RESPONSE_HEADERS|CONTENT_|INVALID_CHUNKED|INCOMPLETE_|HTTP2_|QUIC_)/, "the server's answer is malformed"],
  [/^BLOCKED_BY_/, 'a policy of the browser or of the site blocks it'],
  [/^(UNKNOWN|DISALLOWED)_URL_SCHEME|^INVALID_URL/, 'the browser does not open that kind of address'],
  [/^ABORTED/, 'there was no page to show: the server answered with no content, or the address is for another app'],
  [/^FAILED/, 'the request was stopped, as a route with abort does'],
];

/**
 * @param {string} code Such as "net::ERR_CONNECTION_REFUSED".
 * @returns {string}
 */
export function explainNetError(code) {
  const name = code.replace(/^net::ERR_/, '');
  return MEANINGS.find(([pattern]) => pattern.test(name))?.[1] ?? `the browser gave up: ${name.replaceAll('_', ' ').toLowerCase()}`;
}
