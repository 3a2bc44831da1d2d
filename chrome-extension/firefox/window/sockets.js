// The messages of WebSockets.

import { report } from './report.js';

const service = Cc['@mozilla.org/websocketevent/service;1'].getService(Ci.nsIWebSocketEventService);
const { OPCODE_BINARY, OPCODE_CONTINUATION, OPCODE_TEXT } = Ci.nsIWebSocketFrame;

/** @type {Map<number, {url: string, context: string | null, partial: Record<string, {binary: boolean, bytes: string} | undefined>}>} By serial number. */
const sockets = new Map();
/** @type {Set<number>} The windows that are listened to. */
const windows = new Set();

/** @type {(way: string) => (serial: number, frame: any) => void} A message may come in several frames. */
const hear = (way) => (serial, { opCode, finBit, payload }) => {
  const socket = sockets.get(serial);
  if (!socket || ![OPCODE_BINARY, OPCODE_CONTINUATION, OPCODE_TEXT].includes(opCode)) return;
  const message = socket.partial[way] ?? { binary: opCode === OPCODE_BINARY, bytes: '' };
  message.bytes += payload;
  socket.partial[way] = finBit ? undefined : message;
  if (finBit) report('window.socketMessage', { context: socket.context, url: socket.url, way, base64: btoa(message.bytes) });
};

const listener = {
  QueryInterface: ChromeUtils.generateQI(['nsIWebSocketEventListener']),
  frameSent: hear('sent'),
  frameReceived: hear('received'),
  webSocketCreated() {},
  webSocketOpened() {},
  webSocketMessageAvailable() {},
  webSocketClosed() {},
};

/** @type {(channel: any, context: string | null) => void} Takes the channel of a handshake. */
export function followSocket({ URI, loadInfo: { innerWindowID }, notificationCallbacks }, context) {
  sockets.set(notificationCallbacks.QueryInterface(Ci.nsIWebSocketChannel).serial, { url: URI.spec.replace(/^http/, 'ws'), context, partial: {} });
  if (innerWindowID && !windows.has(innerWindowID)) service.addListener(innerWindowID, listener);
  windows.add(innerWindowID);
}

export function forgetSockets() {
  for (const id of windows) if (service.hasListenerFor(id)) service.removeListener(id, listener);
  windows.clear();
  sockets.clear();
}
