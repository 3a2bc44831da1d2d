// Makes a page's CSS work in a snapshot, where nothing is fetched, hovered, focused or defined.

/** @typedef {import('./store.js').Store['resources']} Resources */

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const ADDRESS = String.raw`url\(\s*(?:${STRING}|(?:[^)"'\\]|\\.)*)\s*\)`;
const TOKEN = new RegExp([
  String.raw`/\*[^]*?(?:\*/|$)`, String.raw`\\.`, String.raw`@import\s*(?<imported>${ADDRESS}|${STRING})(?<conditions>[^;]*);`, `(?<address>${ADDRESS})`, STRING,
  String.raw`:(?<pseudo>hover|focus-visible|focus-within|focus|defined)(?![\w-])`,
].join('|'), 'gi');
const IMPORT_DEPTH = 8;
/** It loads nothing, and breaks no policy. */
const NOTHING = 'data:,';

/** @param {string} written A url() or a string. */
function unquote(written) {
  return written.replace(/^url\(\s*|\s*\)$/gi, '').replace(/^["']|["']$/g, '').replace(/\\(.)/g, '$1');
}

/** @type {(address: string, base: string, resources: Resources) => string} A data URL, or an address within the document. */
export function inlined(address, base, resources) {
  if (/^(data:|#)/i.test(address)) return address;
  const { href = '', hash = '' } = URL.parse(address, base) ?? {};
  const { dataURL } = resources.get(href.split('#')[0]) ?? {};
  return dataURL ? dataURL + hash : NOTHING;
}

/** @type {(written: string, conditions: string, base: string, resources: Resources, depth: number) => string} */
function imported(written, conditions, base, resources, depth) {
  const href = URL.parse(unquote(written), base)?.href ?? '';
  const [, layered, layer = '', media] = /^\s*(layer(?:\(([^)]*)\))?)?\s*(?:supports\(.*\))?(.*)$/s.exec(conditions) ?? [];
  let css = depth < IMPORT_DEPTH ? rewriteCss(resources.get(href)?.text ?? '', href, resources, depth + 1) : '';
  if (layered) css = `@layer ${layer} {${css}}`;
  return media.trim() ? `@media ${media} {${css}}` : css;
}

/** @type {(css: string, base: string, resources: Resources, depth?: number) => string} */
export function rewriteCss(css, base, resources, depth = 0) {
  return css.replace(TOKEN, (token, ...rest) => {
    const groups = rest.at(-1);
    if (groups.imported) return imported(groups.imported, groups.conditions, base, resources, depth);
    if (groups.address) return /^(data:|#)/i.test(unquote(token)) ? token : `url("${inlined(unquote(token), base, resources)}")`;
    if (groups.pseudo === 'defined') return ':not([data-flowctl-undefined])';
    return groups.pseudo ? `[data-flowctl-${groups.pseudo.toLowerCase()}]` : token;
  });
}

/** @type {(css: string, dark: boolean) => string} A frame would prefer the reader's colours. */
export function inScheme(css, dark) {
  const scheme = dark ? 'dark' : 'light';
  return css.replace(/\(\s*prefers-color-scheme\s*:\s*(\w+)\s*\)/gi, (_, asked) => (asked === scheme ? '(width >= 0px)' : '(width < 0px)'))
    .replace(/(?<![\w-])color-scheme\s*:\s*(light dark|dark light)/gi, `color-scheme: ${scheme}`);
}
