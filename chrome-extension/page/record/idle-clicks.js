// A click on blank space is left out of the flow, unless the page turns out to answer it.

import { actsAsControl } from '../controls.js';
import { state } from '../state.js';
import { allRoots, beginLook, flatClosest, matchesCss, queryEveryRoot } from '../tree.js';
import { afterReaction, tellRecorder } from './steps.js';

const ANSWER_MS = 1000;
const SLOWEST_REQUEST_MS = 30000;
/** Once the pointer has moved on after this long, what changes is its work and not the click's. */
const PROMPT_ANSWER_MS = 300;
const ANSWER_EVENTS = ['scroll', 'toggle', 'close', 'submit', 'reset', 'copy', 'play', 'pause', 'fullscreenchange', 'pagehide'];
const SURFACES = 'canvas, video, audio, img, svg, embed, object, dialog, label, [onclick], [onmousedown], [onpointerdown], [draggable=true]';

/** @type {{began: number, end: () => void} | undefined} */
let idleWatch;

/**
 * Whether nothing about a place invites a click. A frame's click may be answered in another document.
 * @param {Element} hit
 */
export function looksBlank(hit) {
  return window === top && /^(auto|default|text)$/.test(getComputedStyle(hit).cursor)
    && !flatClosest(hit, (element) => actsAsControl(element) || matchesCss(element, SURFACES) || (element === hit && hit.hasAttribute(state.testIdAttribute)));
}

/**
 * Whether a box is only the ground that a page's content lies on. Its name or class would say nothing of the click.
 * @param {Element} hit
 */
export function isBackground(hit) {
  const { width, height } = hit.getBoundingClientRect();
  const isPage = width >= document.documentElement.clientWidth && height > innerHeight / 2 && hit.firstElementChild && hit !== document.documentElement;
  return Boolean(isPage) && looksBlank(hit) && !flatClosest(hit, (box) => /fixed|absolute/.test(getComputedStyle(box).position));
}

/** What a handler can change without touching the DOM. */
function unseenState() {
  const fields = /** @type {HTMLInputElement[]} */ (queryEveryRoot('input, textarea, select')).map(({ value, checked }) => [value, checked]);
  try {
    return JSON.stringify([fields, location.href, document.cookie, localStorage, sessionStorage]);
  } catch {
    return JSON.stringify([fields, location.href]); // A sandboxed document has no storage.
  }
}

/** @param {EventTarget | null} node The bar redraws itself at every step. */
function isOwnUi(node) {
  return node instanceof Element && node.localName === 'flowctl-ui';
}

/**
 * Whether the page is left other than it was. A handler may take a class off and put it back.
 * @param {MutationRecord[]} records
 */
function changesPage(records) {
  return records.some(({ type, target, attributeName, oldValue, addedNodes, removedNodes }, index) => {
    if (type === 'childList') return ![...addedNodes, ...removedNodes].every(isOwnUi);
    const isFirst = records.findIndex((other) => other.target === target && other.attributeName === attributeName) === index;
    return isFirst && !isOwnUi(target) && oldValue !== (target instanceof Element ? target.getAttribute(attributeName ?? '') : target.nodeValue);
  });
}

/** @param {string} id The step of a press that the page has yet to hear of. */
export function watchForAnswer(id) {
  const [began, before, listening] = [performance.now(), unseenState(), new AbortController()];
  const answer = () => tellRecorder({ id, answered: true });
  const mutations = new MutationObserver((records) => changesPage(records) && end(true));
  // A request is reported only when it has ended, so this outlasts the watch.
  let ended = Infinity;
  const requests = new PerformanceObserver((list) => {
    const sent = /** @type {PerformanceResourceTiming[]} */ (list.getEntries());
    if (sent.some(({ startTime, initiatorType }) => startTime >= began && startTime <= ended && /^(fetch|xmlhttprequest|beacon)$/.test(initiatorType))) answer();
  });
  const timer = setTimeout(() => end(false), ANSWER_MS);
  /** @param {boolean} answered */
  const end = (answered) => {
    beginLook();
    if (answered || changesPage(mutations.takeRecords()) || unseenState() !== before) answer();
    [idleWatch, ended] = [undefined, performance.now()];
    clearTimeout(timer);
    listening.abort();
    mutations.disconnect();
    setTimeout(() => requests.disconnect(), SLOWEST_REQUEST_MS);
  };
  requests.observe({ type: 'resource' });
  for (const root of allRoots().filter((each) => !(each instanceof ShadowRoot) || !isOwnUi(each.host))) {
    mutations.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
  }
  const options = { capture: true, signal: listening.signal };
  for (const type of ANSWER_EVENTS) addEventListener(type, ({ target }) => isOwnUi(target) || end(true), options);
  // What scrolls or is typed from here on is the person's doing.
  for (const type of ['wheel', 'beforeinput']) addEventListener(type, () => end(false), { ...options, passive: true });
  // The recording may end before the watch does.
  addEventListener('click', () => afterReaction(() => listening.signal.aborted || unseenState() === before || end(true)), options);
  idleWatch = { began, end: () => end(false) };
}

/** @param {Event} event The person's next input. */
export function endIdleWatch({ type }) {
  if (idleWatch && (type !== 'pointerover' || performance.now() - idleWatch.began > PROMPT_ANSWER_MS)) idleWatch.end();
}
