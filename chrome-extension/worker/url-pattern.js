// The `url` of routes and request expectations: a glob or a path.

/**
 * `**` matches anything and `*` anything but a slash. Without a `?` the query is ignored.
 * @param {string} pattern
 * @returns {(url: string) => boolean}
 */
export function urlMatcher(pattern) {
  // A host with no scheme, such as localhost:3000/api or api.example.com/orders, is no path.
  if (/^(localhost|[\w-]+(\.[\w-]+)*\.([a-z]{2,}|\d+))(:[\d*]+)?\//i.test(pattern)) return urlMatcher(`*://${pattern}`);
  const isPath = !/^(\*|[a-z][a-z\d+.-]*:\/\/)/i.test(pattern);
  const glob = isPath && !pattern.startsWith('/') ? `**/${pattern}` : pattern.replace(/^(\w+:\/\/[^/*?]+)$/, '$1/');
  const [path, query] = glob.split(/\?(.*)/s);
  const regex = new RegExp(`^${globSource(path, '[^/]*')}${query === undefined ? '' : `\\?${globSource(query, '.*')}`}$`, 's');
  return (text) => {
    const url = URL.parse(text);
    if (!url) return false;
    // A socket's handshake is an HTTP request.
    const scheme = pattern.startsWith('http') ? url.protocol.replace(/^ws/, 'http') : url.protocol;
    const subject = (isPath ? '' : `${scheme}//${url.host}`) + url.pathname + (query === undefined ? '' : url.search);
    return pattern === '*' || regex.test(subject) || regex.test(decoded(subject.replace(/(?<=\?.*)\+/g, ' ')));
  };
}

/**
 * @param {string} glob
 * @param {string} star
 * @returns {string}
 */
function globSource(glob, star) {
  return glob.replace(/\/\*\*\/|\*\*|\*|\{[^{}]*,[^{}]*\}|[^*]/gs, (token) => {
    if (token === '/**/') return '/(?:.*/)?';
    if (token.startsWith('*')) return token === '*' ? star : '.*';
    if (token.length > 1) return `(?:${token.slice(1, -1).split(',').map((choice) => globSource(choice, star)).join('|')})`;
    return /[\w/]/.test(token) ? token : `\\${token}`;
  });
}

/** @param {string} text */
export function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** An expression for urlMatcher, to be evaluated in a page. */
export const URL_MATCHER_SOURCE = `(() => { ${decoded}\n${globSource}\nreturn ${urlMatcher}; })()`;
