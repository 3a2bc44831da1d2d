// Keeps the socket to the broker, and knows truly how it stands.

import { connect } from '../../worker/link.js';
import { showOnBadge } from './badge.js';

/** @typedef {'off' | 'unused' | 'connecting' | 'connected' | 'absent' | 'token' | 'refused' | 'stranger'} State */
/** @typedef {{port: number, token: string}} Target */
/** @typedef {{methods: import('../../worker/link.js').Methods, onOpen: () => void, onClose: () => void}} Client */

const REDIAL_MS = 1000;
const DIAL_MS = 3000;
const ANSWER_MS = 30000;

/** @type {State} */
let state = 'connecting';
/** @type {WebSocket | undefined} */
let socket;
let dialled = '';
let attempts = new AbortController();
/** @type {Set<chrome.runtime.Port>} The open popups and options pages. */
const viewers = new Set();

/** @type {Map<number, PromiseWithResolvers<{status: number, body: string}>>} The requests that await the broker's response. */
const requests = new Map();
let lastRequest = 0;

/** @param {State} next */
function setState(next) {
  state = next;
  showOnBadge(state);
  for (const viewer of viewers) viewer.postMessage(state);
}

/** @param {chrome.runtime.Port} viewer */
export function addViewer(viewer) {
  viewers.add(viewer);
  viewer.onDisconnect.addListener(() => viewers.delete(viewer));
  viewer.postMessage(state);
}

/**
 * What is missed while there is no socket is made good by telling of every page on the next.
 * @param {string} event
 * @param {object} params
 */
export function announce(event, params) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ event, params }));
}

/**
 * Uses one of the broker's routes for flows. It takes no request from an extension but on this socket.
 * @param {string} path
 * @param {object} [body]
 */
export async function askBroker(path, body) {
  if (socket?.readyState !== WebSocket.OPEN) throw new Error('no broker is connected: start flowctl serve or flowctl mcp, and see the extension’s popup');
  const id = ++lastRequest;
  /** @type {PromiseWithResolvers<{status: number, body: string}>} */
  const request = Promise.withResolvers();
  const timer = setTimeout(request.reject, ANSWER_MS, new Error('the broker did not answer'));
  requests.set(id, request);
  announce('request', { id, method: body ? 'POST' : 'GET', path, body });
  try {
    const response = await request.promise;
    const answer = JSON.parse(response.body);
    if (response.status !== 200) throw new Error(answer.error);
    return answer;
  } finally {
    clearTimeout(timer);
    requests.delete(id);
  }
}

/** @param {Client} client */
function forgetSocket(client) {
  socket = undefined;
  for (const request of requests.values()) request.reject(new Error('the broker went away'));
  client.onClose();
}

/**
 * @param {Target | 'off' | 'unused'} target Or why there is none.
 * @param {Client} client
 */
export function dial(target, client) {
  if (JSON.stringify(target) === dialled) return;
  dialled = JSON.stringify(target);
  attempts.abort();
  attempts = new AbortController();
  if (socket) {
    socket.close();
    forgetSocket(client);
  }
  setState(typeof target === 'string' ? target : 'connecting');
  if (typeof target !== 'string') void keepDialling(target, client, attempts.signal);
}

/**
 * @param {Target} target
 * @param {Client} client
 * @param {AbortSignal} signal
 */
async function keepDialling({ port, token }, client, signal) {
  const address = `127.0.0.1:${port}/extension?token=${encodeURIComponent(token)}`;
  while (!signal.aborted) {
    // A socket does not say why it failed, and Chrome delays one by up to 5 s once many have.
    const { status, text } = await fetch(`http://${address}`, { credentials: 'omit', redirect: 'manual', signal: AbortSignal.timeout(DIAL_MS) })
      .then(async (response) => ({ status: response.status, text: response.status === 403 ? await response.text() : '' }))
      .catch(() => ({ status: undefined, text: '' }));
    if (signal.aborted) return;
    /** @type {State} */
    let outcome = status === undefined ? 'absent' : 'token';
    if (status !== undefined && status !== 401) outcome = status >= 400 && status !== 404 && await serve(`ws://${address}`, client) ? 'connecting' : 'stranger';
    if (outcome === 'stranger' && text.includes('flowctl')) outcome = 'refused';
    if (signal.aborted) return;
    setState(outcome);
    await new Promise((resolve) => setTimeout(resolve, outcome === 'connecting' ? REDIAL_MS / 5 : REDIAL_MS));
  }
}

/**
 * @param {string} url
 * @param {Client} client
 * @returns {Promise<boolean>} Once the socket has closed: whether it ever opened.
 */
function serve(url, client) {
  return new Promise((resolve) => {
    let opened = false;
    const own = connect(url, { ...client.methods, response: (response) => requests.get(response.id)?.resolve(response) }, () => {
      clearTimeout(timer);
      if (socket === own) forgetSocket(client);
      resolve(opened);
    });
    const timer = setTimeout(() => opened || own.close(), DIAL_MS * 2);
    socket = own;
    own.onopen = () => {
      opened = true;
      setState('connected');
      client.onOpen();
    };
  });
}
