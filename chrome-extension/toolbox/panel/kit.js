// All that a tool may use: the panel's helpers, then the page functions. A tool imports from no other module.

export { changesOf, PageChanges } from './changes.js';
export { jsString, playwrightLocator, queryCode } from './code.js';
export { componentOf, CONDENSED, CONDENSED_ELEMENT, controlAround, elementDigest, pageElements, pageIdentity, revealedFields, scrollingContainer, storeInPage, takePicture, treeSelectors } from './elements.js';
export { closePanel } from './panel.js';
export { flashFrame, pointOut } from './pick.js';
export { qrModules } from './qr-code.js';
export { defineTool } from './registry.js';
export { probePage, runInTab, warningNotes } from './view.js';
export { makeButton, makeField, makeNote, makeRow, onTrusted, say } from './widgets.js';

export { accessibleName, labelTexts } from '../../page/aria-name.js';
export { isDisabled, isHiddenFromAria, isInteractive } from '../../page/aria-state.js';
export { announceChange, isPasswordField, isToggleInput } from '../../page/controls.js';
export { describeElement, formatLocator } from '../../page/describe.js';
export { condenseElement } from '../../page/live/condense.js';
export { holdsPassword, pageFacts } from '../../page/live/facts.js';
export { redaction } from '../../page/live/redact.js';
export { stopAnimations } from '../../page/picture.js';
export { spacedText } from '../../page/shown-text.js';
export { shorten } from '../../page/strings.js';
export { normalise } from '../../page/text.js';
export { allRoots, beginLook, flatChildren, flatClosest, flatContains, inRenderedOrder, matchesCss, parentOrHost, shadowRootOf } from '../../page/tree.js';
export { make } from '../../page/ui.js';
export { cssPath, isLastingId, looksGenerated, picks, uniqueLocator } from '../../page/unique.js';
export { centreOf, isVisible } from '../../page/visibility.js';
export { navigationTiming, nextFrame } from '../../page/wait.js';
