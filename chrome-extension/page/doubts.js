// Passes that probably checked nothing.

import { describeElement, describeLocator, quote } from './describe.js';
import { locateAll } from './locate.js';
import { hidesOwnText, seenTextsOf, showsText } from './shown-text.js';
import { compilePattern, normalise, TEXTLESS_TAGS } from './text.js';
import { fitsCss, flatChildren, flatParent } from './tree.js';
import { boxesOf, clippersOf, isAppearing, isRendered, isTransparent, isVisible } from './visibility.js';

/** Their text is never meant to be seen, or only while a list is open. */
const NEVER_SHOWN = 'head, select, script, style, template, datalist';

/**
 * @param {Claim} claim It holds.
 * @param {Finding} finding
 * @param {ClaimsCall} call
 * @returns {Doubt[]}
 */
export function doubtsOf(claim, { matches = [] }, call) {
  const { key, want, negated, locator } = claim;
  const visible = call.claims.find((other) => other.check === claim.check && other.key === 'visible' && !other.negated)?.want;
  const hidden = visible === false ? undefined : hiddenTextOf(claim, matches, visible, call);
  if (hidden) return [{ code: 'hidden_text', text: hidden }];
  if (!locator) return [];
  const scope = matches.length ? undefined : missingScopeOf(locator);
  if (scope) {
    return [{ code: 'missing_scope', text: `nothing matches the within ${describeLocator(scope)}, so nothing was checked in it; check that it is gone, or mend its locator` }];
  }
  const boxless = key === 'visible' && want === negated && !call.frameHidden && matches.find(showsContentOnly);
  if (!boxless) return [];
  return [{ code: 'boxless', text: `${describeElement(boxless)} has no size, but its content shows; check an element inside it, or use count: 0` }];
}

/**
 * @param {Claim} claim
 * @param {Element[]} matches
 * @param {boolean | undefined} visible What its check says of that.
 * @param {ClaimsCall} call
 * @returns {string | undefined} Why the claim is about what cannot be seen.
 */
function hiddenTextOf({ key, want, negated }, matches, visible, { frameHidden }) {
  if (key === (negated ? 'no_text' : 'text')) {
    return showsText(document.documentElement, normalise(want)) ? undefined : `the page has ${quote(want)} only where it cannot be seen; check its element, with visible`;
  }
  const isList = key === 'text_is' && Array.isArray(want);
  if (negated || want === '' || !(key.startsWith('text_') || (key === 'count' && visible))) return undefined;
  /** @type {(element: Element, index: number) => boolean} */
  const isSeen = (element, index) => {
    if (key === 'count') return isVisible(element) && (!isTransparent(element) || isAppearing(element));
    if (!isRendered(element)) return false;
    if (key === 'text_contains') return showsText(element, normalise(want));
    const texts = seenTextsOf(element);
    return key === 'text_matches' ? texts.some((text) => compilePattern(want).test(text)) : texts.includes(normalise(isList ? want[index] : want));
  };
  const unseen = matches.find((element, index) => !element.closest(NEVER_SHOWN) && (frameHidden || !isSeen(element, index)));
  if (!unseen) return undefined;
  if (isList || key === 'count') return `${key} includes ${describeElement(unseen)}, which cannot be seen; narrow the locator, for which role leaves out what is hidden`;
  return `${key} held on text of ${describeElement(unseen)} that cannot be seen; add visible: true to wait until it shows, or visible: false`;
}

/**
 * @param {Locator} locator
 * @returns {Locator | undefined} The outermost `within` that matches nothing.
 */
function missingScopeOf({ within }) {
  return within && (missingScopeOf(within) ?? (locateAll(within).length ? undefined : within));
}

/** @param {Element} element */
function showsContentOnly(element) {
  /** @type {(node: Node) => boolean} */
  const shows = (node) => {
    if (!(node instanceof Element)) return node instanceof Text && node.data.trim() !== '' && !hidesOwnText(flatParent(node) ?? element);
    if (!isRendered(node)) return false;
    const drawn = isVisible(node) && !isTransparent(node) && clippersOf(node).every((clipper) => boxesOf(clipper).length > 0);
    return (drawn && fitsCss(node, 'img, svg, canvas, video, iframe, input, select, textarea, button')) || (!TEXTLESS_TAGS.has(node.localName) && flatChildren(node).some(shows));
  };
  return !isVisible(element) && shows(element);
}
