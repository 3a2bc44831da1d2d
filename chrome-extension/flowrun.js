'use strict';
// The in-page executor. It runs in an isolated world of every frame, so a page cannot see or alter it.
// Its parts are in page/; the worker calls `flowrun` through the debugger.

/** @type {Record<string, (call: any) => unknown>} */
const OPERATIONS = {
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
  framePicture,
  guardKeysForFrame,
  guardNextKey,
  guardReport,
  highlight: highlightTarget,
  hold: holdClaims,
  hoveredOptionState,
  listHasMore,
  listStaysOpen,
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
  watchNativeDrag,
  wholePicture,
};

/**
 * @param {string} operation
 * @param {Call} call
 * @returns {Promise<{value?: unknown, problem?: Problem, selectorHasMatched?: boolean}>}
 */
async function flowrun(operation, call) {
  for (const line of call.trace ?? []) console.info('%s', line);
  testIdAttribute = call.testIdAttribute;
  selectorHasMatched = false;
  beginLook();
  try {
    return { value: await OPERATIONS[operation](call) };
  } catch (error) {
    if (!(error instanceof Obstacle)) return { problem: { message: String(error), fatal: true } };
    if (call.last && error.explain) error.problem.details = error.explain();
    return { problem: error.problem, selectorHasMatched };
  }
}

listenForInput();
watchForMovement();
watchForDownloads();
stayInBrowser();
