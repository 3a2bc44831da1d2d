// The options page.

import { make } from '../../page/ui.js';
import { Allowlist, coversSubdomains, drivableUrl, parseDomain, parsePattern } from '../allowlist.js';
import { changeSettings, followSettings, loadSettings } from '../settings.js';
import { byId, showCommon } from './common.js';
import { RuleList, showNote } from './rule-list.js';
import { asJson, asText, readRules } from './transfer.js';

const LARGEST_IMPORT_BYTES = 1 << 20;

const lists = [
  new RuleList('domains', parseDomain, (domain) => ['', coversSubdomains(domain) ? 'With its subdomains' : 'This host only']),
  new RuleList('patterns', parsePattern, (pattern) => {
    if (!pattern.startsWith('^')) return ['warn', 'Without ^ it also matches in the path or query of any site'];
    return /^\^file|:(\\?\/){2}(\[[^\]]*\]|[^/[])+\/|\$$/.test(pattern) ? ['', ''] : ['warn', 'Without a / after the host it also matches longer hosts'];
  }),
];

let settings = await loadSettings();

/** @returns {[tone: string, text: string]} */
function testResult() {
  const [address, pattern] = [byId('test-url').value.trim(), byId('test-pattern').value.trim()];
  try {
    if (pattern) parsePattern(pattern);
  } catch (error) {
    return ['bad', /** @type {Error} */ (error).message];
  }
  if (!address) return ['', ''];
  const url = drivableUrl(address);
  if (!url) return ['warn', 'Give a whole address that starts with http://, https:// or file://.'];
  const rules = new Allowlist(pattern ? { domains: [], patterns: [pattern] } : settings).rulesFor(address);
  if (pattern) return rules.length ? ['good', `The regex matches ${url.href}`] : ['bad', `The regex does not match ${url.href}`];
  return rules.length ? ['good', `Allowed by ${rules.map(({ value }) => value).join(' and ')}`] : ['bad', 'Not allowed: no rule matches it.'];
}

function showTest() {
  showNote('test-note', ...testResult());
}

/** @param {File} file */
async function importRules(file) {
  try {
    if (file.size > LARGEST_IMPORT_BYTES) throw new Error('The file is larger than 1 MiB.');
    const rules = readRules(await file.arrayBuffer());
    let added = 0;
    await changeSettings((now) => {
      const [domains, patterns] = [[...new Set([...now.domains, ...rules.domains])], [...new Set([...now.patterns, ...rules.patterns])]];
      added = domains.length + patterns.length - now.domains.length - now.patterns.length;
      return { domains, patterns };
    });
    showNote('import-note', 'good', `Added ${added} ${added === 1 ? 'rule' : 'rules'} from ${file.name}.`);
  } catch (error) {
    showNote('import-note', 'bad', `Nothing was imported from ${file.name}.\n${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
function download(name, type, text) {
  make('a', { download: name, href: `data:${type};charset=utf-8,${encodeURIComponent(text)}` }).click();
}

byId('tester').addEventListener('input', showTest);
byId('import').addEventListener('click', () => byId('import-file').click());
byId('import-file').addEventListener('change', async () => {
  const file = byId('import-file').files?.[0];
  if (file) await importRules(file);
  byId('import-file').value = '';
});
byId('export-json').addEventListener('click', () => download('flowctl-allowlist.json', 'application/json', asJson(settings)));
byId('export-text').addEventListener('click', () => download('flowctl-allowlist.txt', 'text/plain', asText(settings)));

byId('port').value = String(settings.port);
byId('token').value = settings.token;
byId('idle').value = String(settings.idleSeconds);
byId('broker').addEventListener('input', () => showNote('broker-note', '', ''));
byId('broker').addEventListener('submit', async (event) => {
  event.preventDefault();
  await changeSettings(() => ({ port: byId('port').valueAsNumber, token: byId('token').value.trim(), idleSeconds: byId('idle').valueAsNumber }));
  showNote('broker-note', 'good', 'Saved.');
});

await followSettings((latest) => {
  settings = latest;
  showCommon(settings);
  for (const list of lists) list.show(settings[list.kind]);
  showTest();
});
