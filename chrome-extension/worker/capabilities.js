// Refuses a command that would only seem to work under the tab's driver.

import { NEEDS } from './generated.js';
import { lacking } from './problems.js';

/** @type {Record<string, Capability>} */
const HEARD_THROUGH = { page_error: 'console', console_error: 'console', http_5xx: 'requests', request_failed: 'requests' };

/** @type {(action: string, args: Partial<Claims & Args['configure'] & Args['upload']>) => {capability: Capability, what: string}[]} */
export function needsOf(action, args) {
  const given = new Map(Object.entries({ ...args, ...(args.files?.some(({ holds }) => holds) && { files: 'folder' }) }));
  const own = NEEDS.filter((need) => need.action === action && (!need.key || (given.has(need.key) && (!need.value || String(given.get(need.key)) === need.value))));
  const claimed = NEEDS.filter((need) => need.action === 'expect' && args.claims?.some(({ key }) => key === need.key));
  return [
    ...own.map(({ capability, key }) => ({ capability, what: capability === 'folders' ? 'a folder in files' : key ? `${key}: ${given.get(key)}` : action })),
    ...claimed.map(({ capability, key }) => ({ capability, what: `expecting a ${key}` })),
    ...(args.faults ?? []).map((kind, _, all) => ({ capability: HEARD_THROUGH[kind] ?? 'console', what: `watching for ${all.join(', ')}` })),
  ];
}

/** @param {Job} job */
export function requireCapabilities({ session: { current }, command: { action, args = {} } }) {
  const need = needsOf(action, args).find(({ capability }) => !current?.driver.capabilities.includes(capability));
  if (current && need) throw lacking(current.driver, need.what);
}
