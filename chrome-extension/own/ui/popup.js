// The popup: whether and why the current page is allowed, and one click to change that.

import { make } from '../../page/ui.js';
import { Allowlist, coversSubdomains, drivableUrl, parseDomain, registrableDomain } from '../allowlist.js';
import { changeSettings, followSettings } from '../settings.js';
import { byId, showCommon } from './common.js';

/** @typedef {import('../settings.js').Settings} Settings */
/** @typedef {{verdict: string, tone?: string, reason: (Node | string)[], button?: string, change?: (settings: Settings) => Partial<Settings>}} View */

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const address = tab?.url ?? '';

/** @param {string} host */
function offeredDomain(host) {
  try {
    return parseDomain(registrableDomain(host.replace(/\.$/, '')));
  } catch {
    return undefined;
  }
}

/**
 * @param {Settings} settings
 * @returns {View}
 */
function viewOf(settings) {
  const url = drivableUrl(address);
  if (!url) return { verdict: 'Out of reach', reason: ['Only web pages and files can be allowed.'] };
  const rules = new Allowlist(settings).rulesFor(address);
  if (rules.length) {
    const named = rules.flatMap(({ kind, value }, i) => [i ? ' and ' : '', kind === 'domains' ? 'the domain ' : 'the regex ', make('code', {}, value)]);
    /** @type {(now: Settings, kind: 'domains' | 'patterns') => string[]} */
    const without = (now, kind) => now[kind].filter((value) => !rules.some((rule) => rule.kind === kind && rule.value === value));
    return {
      verdict: settings.enabled ? 'Allowed' : 'Allowed when switched on',
      tone: settings.enabled ? 'good' : '',
      reason: ['It matches ', ...named, '.'],
      button: rules.length > 1 ? `Remove these ${rules.length} rules` : `Remove ${rules[0].kind === 'domains' ? rules[0].value : 'the regex'}`,
      change: (now) => ({ domains: without(now, 'domains'), patterns: without(now, 'patterns') }),
    };
  }
  const domain = offeredDomain(url.hostname);
  if (!domain) return { verdict: 'Not allowed', reason: ['No rule matches it. A regex in the options can allow it.'] };
  return {
    verdict: 'Not allowed',
    reason: ['No rule matches it. Once it is allowed, flowctl can read and act as you on ', make('code', {}, domain), coversSubdomains(domain) ? ' and its subdomains.' : '.'],
    button: `Allow ${domain}`,
    change: ({ domains }) => ({ domains: [...new Set([...domains, domain])] }),
  };
}

byId('host').textContent = drivableUrl(address)?.host || 'This page';
byId('options').addEventListener('click', () => chrome.runtime.openOptionsPage());

await followSettings((settings) => {
  const { verdict, tone = '', reason, button, change } = viewOf(settings);
  showCommon(settings);
  byId('page').dataset.tone = tone;
  byId('verdict').textContent = verdict;
  byId('reason').replaceChildren(...reason);
  Object.assign(byId('toggle'), { hidden: !button, textContent: button, className: verdict === 'Not allowed' ? 'primary' : '', onclick: change && (() => changeSettings(change)) });
});
