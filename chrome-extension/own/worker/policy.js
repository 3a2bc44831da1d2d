// The rules in force in the worker. With the master switch off there are none.

import { Allowlist } from '../allowlist.js';

export let allowlist = new Allowlist({ domains: [], patterns: [] });
export let idleMs = 0;

/** @param {import('../settings.js').Settings} settings */
export function applyPolicy(settings) {
  allowlist = new Allowlist(settings.enabled ? settings : { domains: [], patterns: [] });
  idleMs = settings.idleSeconds * 1000;
}
