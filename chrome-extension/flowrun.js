// The in-page executor. It runs in an isolated world of every frame, so a page cannot see or alter it.
// Its parts are in page/; the worker calls `flowrun` through its driver.

import { checkClaims, holdClaims } from './page/checks.js';
import { awaitToggle, commitSelect, prepareSelect, readToggle } from './page/choices.js';
import { formatLocator } from './page/describe.js';
import { pasteIntoEditor, readEditor, selectInEditor } from './page/editors.js';
import './page/evidence/effects.js';
import { awaitEdit, blurTarget, finishTyping, focusTarget, guardNextKey, prepareTyping, setHeldValue } from './page/fields.js';
import { awaitFiles, giveFiles, prepareUpload, watchFileInput } from './page/files.js';
import { aimThroughFrame, cornersFromFrame, findFrame, guardKeysForFrame } from './page/frames.js';
import { guardReport, listenForInput, releaseGuard } from './page/guard.js';
import { mayLeave, stayInBrowser, stayPut, watchForDownloads } from './page/leaving.js';
import { comboboxIsOpen, hoveredOptionState, listHasMore, listStaysOpen, optionState, searchList } from './page/lists.js';
import { locateAll } from './page/locate.js';
import { nativeDragBegan, nativeDropRefused, watchNativeDrag } from './page/native-drag.js';
import { framePicture, highlightTarget, maskPicture, restorePicture, steadyPicture, wholePicture } from './page/picture.js';
import { aim, finishClick, finishTap } from './page/pointer.js';
import { finishWheel, revealIfRendered, scrollTarget } from './page/scroll.js';
import { OPERATIONS, state } from './page/state.js';
import { watchForMovement } from './page/stillness.js';
import { useClipboard, useStorage } from './page/stores.js';
import { readTarget } from './page/target.js';
import { beginLook } from './page/tree.js';
import { uniqueLocator } from './page/unique.js';
import { isVisible } from './page/visibility.js';
import { awaitQueuedTasks, isParsed, navigationTiming, nextFrame, nextTask, Obstacle, stillLoading, waitFor } from './page/wait.js';

Object.assign(OPERATIONS, /** @type {typeof OPERATIONS} */ ({
  aim,
  aimThroughFrame,
  awaitEdit,
  awaitFiles,
  awaitParsed: (call) => waitFor(call, () => {
    if (!isParsed()) throw stillLoading();
  }),
  awaitQueuedTasks,
  awaitToggle,
  blur: blurTarget,
  check: checkClaims,
  clipboard: useClipboard,
  comboboxIsOpen,
  commitSelect,
  cornersFromFrame,
  countVisible: ({ locator }) => locateAll(locator).filter(isVisible).length,
  findFrame,
  finishClick,
  finishTap,
  finishTyping,
  finishWheel,
  focus: focusTarget,
  frameLocator: ({ element }) => formatLocator(uniqueLocator(element)),
  framePicture,
  giveFiles,
  guardKeysForFrame,
  guardNextKey,
  guardReport,
  highlight: highlightTarget,
  hold: holdClaims,
  hoveredOptionState,
  listHasMore,
  listStaysOpen,
  locatorOfElement: ({ element }) => element.isConnected && uniqueLocator(element),
  log: ({ level, text }) => console[/** @type {'log'} */ (level)](text),
  maskPicture,
  mayLeave,
  nativeDragBegan,
  nativeDropRefused,
  nextFrame,
  optionState,
  pasteIntoEditor,
  prepareSelect,
  prepareTyping,
  prepareUpload,
  read: readTarget,
  readEditor,
  readToggle,
  releaseGuard,
  restorePicture,
  revealIfRendered,
  scroll: scrollTarget,
  searchList,
  selectInEditor,
  setHeldValue,
  settle: nextTask,
  status: () => navigationTiming()?.responseStatus ?? 0,
  stayPut,
  steadyPicture,
  stoppedBeforeLoad: () => document.readyState === 'complete' && navigationTiming()?.loadEventStart === 0,
  storage: useStorage,
  watchFileInput,
  watchNativeDrag,
  wholePicture,
}));

/** @param {object} keys A trace must not fail a step. */
const captureBeside = (keys) => flowrun('capture', /** @type {Call} */ (keys)).then(({ value }) => value);

/**
 * @param {string} operation
 * @param {Call} call
 * @returns {Promise<{value?: unknown, problem?: Problem, selectorHasMatched?: boolean, captured?: unknown}>}
 */
async function flowrun(operation, call) {
  for (const line of call.trace ?? []) console.info('%s', line);
  state.testIdAttribute = call.testIdAttribute ?? state.testIdAttribute;
  state.selectorHasMatched = false;
  beginLook();
  try {
    const value = await OPERATIONS[operation](call);
    return call.capture ? { value, captured: await captureBeside(call.capture) } : { value };
  } catch (error) {
    if (!(error instanceof Obstacle)) return { problem: { message: String(error), fatal: true } };
    if (call.last && error.explain) error.problem.details = error.explain();
    return { problem: error.problem, selectorHasMatched: state.selectorHasMatched };
  }
}

// The driver asks for the elements that it must name to the browser.
Object.assign(globalThis, { flowrun: Object.assign(flowrun, { state }) });

listenForInput();
watchForMovement();
watchForDownloads();
stayInBrowser();
