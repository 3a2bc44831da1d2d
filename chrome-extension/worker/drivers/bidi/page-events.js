// The events about frames, their documents and what they show.

import { ReportedRequest } from '../../reported-request.js';

const ERROR_PAGE = /^about:(neterror|certerror|blocked|httpsonlyerror)/;

let refusals = 0;

/** @type {Record<string, (text: string, frameId: string, target: Target) => void>} What the page scripts say, by topic. */
const TOPICS = {
  ready(text, frameId, target) {
    const [token, origin] = text.split(' ');
    Object.assign(target.frame(frameId), { world: token, origin });
    target.emit('onWorld', { frameId, id: `page ${token}`, kind: 'page', origin: origin === 'null' ? '://' : origin });
    target.emit('onWorld', { frameId, id: token, kind: 'own', origin });
  },
  notice(text, frameId, target) {
    const frame = target.frame(frameId);
    if (text.startsWith('download ')) frame.download = text.slice('download '.length);
    target.emit('onMessage', { topic: 'notice', worldId: frame.world, text });
  },
  socket: (text, _, target) => target.emit('onMessage', { topic: 'socket', text }),
  handshake: (text, frameId, target) => target.context.network.handshakes.hear(text, frameId, target),
  leaving: (url, frameId, target) => target.isDownload(frameId, url) || target.emit('onNavigationAsked', { frameId, url, inPlace: true }),
  console: (text, frameId, target) => target.emit('onConsole', { ...JSON.parse(text), frameId, whole: true, own: true, stack: [] }),
  drag: (text, frameId, target) => target.emit('onDrag', { data: { cargo: JSON.parse(text), frameId } }),
  refused(url, _, target) {
    const { id } = new ReportedRequest(target.emit.bind(target), `refused ${++refusals}`, 'Other', { url });
    target.emit('onRequestEnd', { id, time: performance.now() / 1000, error: 'net::ERR_BLOCKED_BY_CSP', refusal: 'csp' });
  },
};

/** @type {(name: 'parsed' | 'loaded') => Translations[string]} */
const milestone = (name) => ({ context: frameId, url }, target) => {
  const isErrorPage = ERROR_PAGE.test(url);
  if (isErrorPage !== Boolean(target.frame(frameId).unreachable)) return;
  target.emit('onMilestone', { frameId, name });
  // It goes on loading until the next navigation has started.
  if (isErrorPage) target.emit('onMilestone', { frameId, name: 'loaded' });
};

/** @typedef {import('./target.js').Target} Target */
/** @typedef {Record<string, (params: any, target: Target) => void>} Translations */

/** @type {Translations} */
export const PAGE_EVENTS = {
  'script.message'({ data: { value }, source: { context } }, target) {
    const space = value.indexOf(' ');
    if (context) TOPICS[value.slice(0, space)]?.(value.slice(space + 1), context, target);
  },
  'browsingContext.contextDestroyed'({ context: frameId }, target) {
    target.frames.delete(frameId);
    target.context.network.handshakes.abandon(frameId);
    if (frameId === target.id) target.emit('onClosed', { cause: 'closed' });
    else target.emit('onFrameGone', { frameId });
  },
  'window.crashed': (_, target) => target.emit('onClosed', { cause: 'crashed' }),

  'browsingContext.navigationStarted'({ context, url }, target) {
    const { latest } = target.frame(context);
    // It is told again if the old page finishes loading as it is left.
    const isKnown = latest?.requested && latest.url === url && !latest.committed && !latest.error && latest.status === undefined;
    // One with no address is a prompt to leave the page, which may be refused.
    if (url && !isKnown && !target.isDownload(context, url)) target.startNavigation(context, url);
  },
  'browsingContext.navigationCommitted'({ context: frameId, url }, target) {
    const frame = target.frame(frameId);
    const navigation = frame.latest && !frame.latest.committed ? frame.latest : target.startNavigation(frameId, url);
    const unreachable = ERROR_PAGE.test(url);
    target.context.network.handshakes.abandon(frameId);
    Object.assign(frame, { shown: Object.assign(navigation, { committed: true }), unreachable, download: undefined });
    target.emit('onCommit', { frameId, documentId: navigation.documentId, url: unreachable ? navigation.url : url, unreachable });
    if (!unreachable) navigation.onArrival?.();
  },
  'browsingContext.domContentLoaded': milestone('parsed'),
  'browsingContext.load': milestone('loaded'),
  'window.addressChanged': ({ context: frameId, url }, target) => target.emit('onAddress', { frameId, url }),
  'window.stopped'({ context: frameId, url }, target) {
    const { latest, shown } = target.frame(frameId);
    // The page that is shown has stopped in order to leave, which may be heard after the next one has set out.
    if (latest && !latest.committed && latest.status === undefined && !latest.error && url === shown?.url && url !== latest.url) return;
    const errorPageFollows = latest?.error && !latest.committed && !/ABORTED|FAILED$|URL_SCHEME/.test(latest.error);
    if (frameId && !errorPageFollows) target.emit('onMilestone', { frameId, name: 'stopped' });
  },

  'browsingContext.userPromptOpened': ({ context, type, message, defaultValue }, target) => target.emit('onDialog', {
    frameId: context, url: target.frame(context).shown?.url ?? '', type, message, defaultText: defaultValue,
    answer: (accept, userText) => target.connection.send('browsingContext.handleUserPrompt', { context, accept, userText }),
  }),
  'browsingContext.userPromptClosed': ({ accepted, userText = '' }, target) => target.emit('onDialogClosed', { accepted, text: userText }),
  'input.fileDialogOpened': ({ context, element, multiple }, target) => target.emit('onFileChooser', { frameId: context, input: element?.sharedId, multiple }),
  'window.socketMessage': ({ url, way, base64 }, target) => target.emit('onSocketMessage', { url, way, text: base64, isBase64: true }),
};
