// The protocol's events about frames, their worlds and what they show.

import { SPARE_WORLD_NAME } from './setup.js';

/** @type {Translations} */
export const PAGE_EVENTS = {
  'Runtime.executionContextCreated'({ context }, channel) {
    const { frameId, isDefault } = context.auxData ?? {};
    const kind = isDefault ? 'page' : channel.target.transport.isOwnWorld(context) ? 'own' : context.name === SPARE_WORLD_NAME && 'spare';
    if (!frameId || !kind) return;
    /** @type {Events['onWorld']} */
    const world = { frameId, id: context.uniqueId, kind, origin: context.origin };
    channel.contexts.set(context.id, world);
    channel.emit('onWorld', world);
  },
  'Runtime.executionContextDestroyed': ({ executionContextUniqueId }, channel) => channel.dropContexts(({ id }) => id === executionContextUniqueId),
  'Runtime.executionContextsCleared': (_, channel) => channel.dropContexts(() => true),

  'Page.frameAttached': ({ frameId, parentFrameId }, channel) => channel.emit('onFrame', { frameId, parentId: parentFrameId }),
  'Page.frameDetached': ({ frameId, reason }, channel) => reason !== 'swap' && channel.emit('onFrameGone', { frameId }),
  'Page.frameRequestedNavigation': ({ frameId, url, disposition }, channel) => channel.emit('onNavigationAsked', { frameId, url, inPlace: disposition === 'currentTab' }),
  'Page.frameStartedNavigating'({ frameId, url, loaderId, navigationType: type }, channel) {
    const cause = /** @type {const} */ (['reload', 'history']).find((each) => type.startsWith(each));
    channel.emit('onNavigationStart', { frameId, url, documentId: loaderId, sameDocument: /samedocument/i.test(type), cause });
  },
  'Page.frameNavigated': ({ frame, type }, channel) => channel.emit('onCommit', { ...commitOf(frame), restored: type === 'BackForwardCacheRestore' }),
  'Page.navigatedWithinDocument': ({ frameId, url }, channel) => channel.emit('onAddress', { frameId, url }),
  'Page.domContentEventFired': (_, channel) => channel.isTop && channel.emit('onMilestone', { frameId: channel.target.id, name: 'parsed' }),
  'Page.loadEventFired': (_, channel) => channel.isTop && channel.emit('onMilestone', { frameId: channel.target.id, name: 'loaded' }),
  'Page.lifecycleEvent': ({ frameId, loaderId, name }, channel) => name === 'networkIdle' && channel.emit('onMilestone', { frameId, name: 'idle', documentId: loaderId }),
  'Page.frameStoppedLoading': ({ frameId }, channel) => channel.emit('onMilestone', { frameId, name: 'stopped' }),

  'Page.windowOpen': (_, channel) => channel.emit('onPopup', {}),
  'Page.javascriptDialogOpening': ({ frameId, url, type, message, defaultPrompt }, channel) => channel.emit('onDialog', {
    frameId, url, type, message, defaultText: defaultPrompt, answer: (accept, promptText) => channel.send('Page.handleJavaScriptDialog', { accept, promptText }),
  }),
  'Page.javascriptDialogClosed': ({ result, userInput }, channel) => channel.emit('onDialogClosed', { accepted: result, text: userInput }),
  'Page.fileChooserOpened': ({ frameId, backendNodeId, mode }, channel) => channel.emit('onFileChooser', { frameId, input: backendNodeId, multiple: mode === 'selectMultiple' }),
  'Input.dragIntercepted': ({ data }, channel) => channel.emit('onDrag', { data }),
};

/** @type {(frame: any) => Commit} */
export function commitOf({ id, parentId, loaderId, url, urlFragment = '', unreachableUrl }) {
  return { frameId: id, parentId, documentId: loaderId, url: unreachableUrl ?? (url || 'about:blank') + urlFragment, unreachable: unreachableUrl !== undefined };
}

/** @type {(channel: Channel, tree: {frame: any, childFrames?: any[]}) => void} */
export function reportFrames(channel, { frame, childFrames = [] }) {
  if (frame.url && frame.url !== ':') channel.emit('onFound', commitOf(frame));
  else channel.emit('onFrame', { frameId: frame.id });
  for (const child of childFrames) reportFrames(channel, child);
}
