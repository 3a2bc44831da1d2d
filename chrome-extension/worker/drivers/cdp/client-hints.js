// What navigator.userAgentData and the Sec-CH-UA headers say. An override that leaves them out empties them.

const OWN_HINTS = ['architecture', 'bitness', 'fullVersionList', 'model', 'platformVersion', 'wow64'];

/** @type {[RegExp, string][]} The group is the system's version. */
const PLATFORMS = [[/Android ?([\d.]*)/, 'Android'], [/Windows NT ([\d.]+)/, 'Windows'], [/Mac OS X ([\d_.]+)/, 'macOS'], [/CrOS \S+ ([\d.]+)/, 'Chrome OS'], [/Linux()/, 'Linux']];

/** @type {any} */
let own;

/** Learns the browser's own, which a locale must not change. */
export async function learnOwnHints() {
  own ??= await Reflect.get(navigator, 'userAgentData')?.getHighEntropyValues(OWN_HINTS);
}

/**
 * @param {string | undefined} agent Undefined for the browser's own.
 * @returns {object | undefined} Undefined for a browser that has no hints, as Safari and Firefox have none.
 */
export function hintsFor(agent) {
  if (agent === undefined) return own;
  const [, version, major] = /Chrome\/((\d+)[\d.]*)/.exec(agent) ?? [];
  if (!version) return undefined;
  const [pattern, platform = ''] = PLATFORMS.find(([each]) => each.test(agent)) ?? [];
  const android = platform === 'Android';
  const names = ['Chromium', /Edg\w*\//.test(agent) ? 'Microsoft Edge' : 'Google Chrome'];
  return {
    brands: names.map((brand) => ({ brand, version: major })),
    fullVersionList: names.map((brand) => ({ brand, version })),
    platform,
    platformVersion: pattern?.exec(agent)?.[1].replaceAll('_', '.') ?? '',
    architecture: android ? '' : 'x86',
    bitness: android ? '' : '64',
    model: /Android[^;)]*; ([^;)]+?)(?: Build[^)]*)?\)/.exec(agent)?.[1] ?? '',
    mobile: /\bMobile\b/.test(agent),
  };
}
