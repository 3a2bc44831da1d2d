// The colour and tooltip of the extension's icon. It is green only while a broker can drive the allowed pages.

import { ignore } from '../../worker/problems.js';

const [GREEN, AMBER, RED, GREY] = ['#15803d', '#b45309', '#b91c1c', '#6b7280'];

/** @type {Record<import('./connection.js').State, [color: string, title: string]>} */
const LOOKS = {
  connected: [GREEN, 'connected'],
  connecting: [AMBER, 'connecting'],
  absent: [AMBER, 'no broker. Start flowctl serve or flowctl mcp'],
  token: [RED, 'wrong token'],
  refused: [RED, 'unknown to the broker'],
  stranger: [RED, 'another program has the broker’s port'],
  unused: [GREY, 'no site is allowed'],
  off: [GREY, 'switched off'],
};

/** @param {import('./connection.js').State} state */
export function showOnBadge(state) {
  const [color, title] = LOOKS[state];
  Promise.all([
    chrome.action.setBadgeBackgroundColor({ color }),
    chrome.action.setBadgeTextColor({ color: '#ffffff' }),
    chrome.action.setTitle({ title: `flowctl: ${title}` }),
  ]).catch(ignore);
}
