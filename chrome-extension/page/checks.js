// The claims of an expectation that a page can judge.

import { ariaState, isField, isReadOnly } from './aria-state.js';
import { isChecked, toggleFor } from './choices.js';
import { locateOne, missing } from './choose.js';
import { controlFor, holdsFocus, isEditableText, isPasswordField, valueOfControl } from './controls.js';
import { queryCss } from './css.js';
import { describeElement, describeLocator, quote } from './describe.js';
import { locateAll } from './locate.js';
import { observe } from './observe.js';
import { hidesOwnText, matchableTexts, seenTextsOf, showsText } from './shown-text.js';
import { shorten, urlForms } from './strings.js';
import { computedValue, isUsable } from './target.js';
import { BUTTON_INPUT_TYPES, compilePattern, normalise, shownTextsOf, TEXTLESS_TAGS, textsOf } from './text.js';
import { beginLook, flatChildren, flatParent, matchesCss } from './tree.js';
import { boxesOf, clippersOf, isAppearing, isInViewport, isRendered, isTransparent, isVisible, whyHidden } from './visibility.js';
import { isParsed, navigationTiming, nextChange, nextFrame, Obstacle, stillLoading, waitFor } from './wait.js';

/** @typedef {{holds: boolean, seen: () => string, matches?: Element[], facts?: string, doubt?: Doubt, explain?: () => string[]}} Finding */
/** @typedef {Call & {claims: Claim[], frameHidden?: boolean, frameShown?: Share, final?: boolean}} ClaimsCall */

const EXCERPT_CHARS = 300;
const HOLD_LOOK_MS = 100;
/** Frameworks draw an element transparent for up to two frames before they fade it in. */
const FADE_START_FRAMES = 3;
/** Their text is never meant to be seen, or only while a list is open. */
const NEVER_SHOWN = 'head, select, script, style, template, datalist';

/**
 * @param {string[]} texts
 * @param {(text: string) => boolean} test
 * @returns {Finding}
 */
function textFinding(texts, test) {
  return { holds: texts.some(test), seen: () => quote(texts[0], EXCERPT_CHARS) };
}

/**
 * @param {string} want
 * @returns {Finding}
 */
function pageTextFinding(want) {
  const texts = document.documentElement ? shownTextsOf(document.documentElement) : [''];
  const needle = normalise(want);
  const holder = texts.find((text) => text.includes(needle));
  return { holds: holder !== undefined, seen: () => excerptAround(holder ?? texts[0], needle) };
}

/**
 * The part of a text that is most like the needle.
 * @param {string} text
 * @param {string} needle
 */
function excerptAround(text, needle) {
  const lower = text.toLowerCase();
  let at = -1;
  for (let length = needle.length; at < 0 && length >= Math.min(4, needle.length); length--) at = lower.indexOf(needle.slice(0, length).toLowerCase());
  // Cutting at a space keeps a secret whole, so that it can be masked.
  const start = text.length > EXCERPT_CHARS && at > 80 ? text.lastIndexOf(' ', at - 80) + 1 : 0;
  return quote((start ? '…' : '') + text.slice(start), EXCERPT_CHARS);
}

/**
 * @param {Element[]} matches
 * @returns {string}
 */
function describeMatches(matches) {
  if (!matches.length) return 'no match';
  return matches.length === 1 ? describeElement(matches[0]) : `${matches.length} matches, the first ${describeElement(matches[0])}`;
}

/**
 * @param {Finding} finding
 * @returns {Finding}
 */
function opposite({ holds, seen }) {
  return { holds: !holds, seen };
}

/**
 * @param {string} selector
 * @returns {Finding}
 */
function selectorFinding(selector) {
  const matches = queryCss(selector);
  return { holds: matches.length > 0, seen: () => describeMatches(matches) };
}

/** @type {Record<string, (element: Element, want: any, frameHidden?: boolean) => Finding>} They take the page or an element, and come with scripts that are loaded on demand. */
export const SUBTREE_CHECKS = {};

/** @type {Record<string, (want: any) => Finding>} */
const PAGE_CHECKS = {
  loaded(want) {
    // A page that stops itself is complete, but never fires load.
    const loaded = document.readyState === 'complete' && navigationTiming()?.loadEventStart !== 0;
    return { holds: loaded === want, seen: () => `the page has ${loaded ? '' : 'not '}fired load` };
  },
  url_is: (want) => textFinding([location.href], (url) => url === (URL.parse(want)?.href ?? want)),
  url_contains: (want) => textFinding(urlForms(location.href), (url) => url.includes(want)),
  url_matches: (want) => textFinding(urlForms(location.href), (url) => compilePattern(want).test(url)),
  title: (want) => textFinding([normalise(document.title)], (title) => title === normalise(want)),
  title_contains: (want) => textFinding([normalise(document.title)], (title) => title.includes(normalise(want))),
  text: pageTextFinding,
  no_text: (want) => opposite(pageTextFinding(want)),
  selector: selectorFinding,
  no_selector: (want) => opposite(selectorFinding(want)),
};

/**
 * @param {boolean} actual
 * @param {boolean} want
 * @param {Element} element
 * @param {string} word
 * @returns {Finding}
 */
function stateFinding(actual, want, element, word) {
  return { holds: actual === want, seen: () => `${describeElement(element)} is ${actual ? '' : 'not '}${word}` };
}

/**
 * A field has no text whatever it holds, so a check for none would always pass.
 * @param {Element} element
 */
function checkableTexts(element, read = textsOf) {
  if (element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !BUTTON_INPUT_TYPES.has(element.type))) {
    throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} has no text; check its value instead` });
  }
  return read(element);
}

/** @type {Record<string, (element: Element, want: any, frameShown?: Share) => Finding>} */
const ELEMENT_CHECKS = {
  enabled: (element, want) => stateFinding(isUsable(element), want, element, 'enabled'),
  editable(element, want) {
    const field = controlFor(element, 'input, textarea, select');
    if (!isField(field) && !isEditableText(field)) throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} is not a field, so it is neither editable nor read-only` });
    const locked = isReadOnly(field) || (field.hasAttribute('contenteditable') && !isEditableText(field) && !matchesCss(field, 'input, textarea, select'));
    const state = !isUsable(field) ? 'disabled' : locked ? 'read-only' : 'editable';
    return { holds: (state === 'editable') === want, seen: () => `${describeElement(field)} is ${state}` };
  },
  checked(element, want) {
    const toggle = toggleFor(element);
    if (ariaState(toggle, 'checked') === 'mixed') return { holds: false, seen: () => `${describeElement(toggle)} is partly checked` };
    return stateFinding(isChecked(toggle), want, element, 'checked');
  },
  focused: (element, want) => stateFinding(holdsFocus(element), want, element, 'focused'),
  in_viewport: (element, want, frameShown) => stateFinding(isInViewport(element, frameShown), want, element, 'in the viewport'),
  text_is: (element, want) => textFinding(checkableTexts(element), (text) => text === normalise(want)),
  text_contains: (element, want) => textFinding(checkableTexts(element), (text) => text.includes(normalise(want))),
  text_matches: (element, want) => textFinding(checkableTexts(element, matchableTexts), (text) => compilePattern(want).test(text)),
  value(element, want) {
    const value = valueOfControl(element);
    if (value === undefined) throw new Obstacle({ kind: 'unsuitable', message: `${describeElement(element)} has no value; check its text instead` });
    const seen = () => (isPasswordField(element) ? `a password of ${value.length} characters` : quote(value));
    return { holds: value === want || (isEditableText(element) && normalise(value) === normalise(want)), seen };
  },
  attr(element, [name, want]) {
    const value = element.getAttribute(name);
    return { holds: value === want, seen: () => (value === null ? `no ${name} attribute` : `${name}=${quote(value)}`) };
  },
  css(element, [name, want]) {
    const property = name.startsWith('--') ? name : name.replace(/[A-Z]/g, (/** @type {string} */ capital) => `-${capital.toLowerCase()}`);
    if (!CSS.supports(property, 'initial')) throw new Obstacle({ message: `${quote(name)} is not a CSS property`, fatal: true });
    const value = computedValue(element, property).trim();
    return { holds: value === String(want), seen: () => `${property}: ${value}` };
  },
  class(element, want) {
    const names = /** @type {string} */ (want).split(/\s+/).filter(Boolean);
    return { holds: names.every((name) => element.classList.contains(name)), seen: () => `class=${quote(element.getAttribute('class') ?? '')}` };
  },
};

/** @type {(shown: string[]) => string} */
const listOf = (shown) => shorten(`[${shown.map((text) => quote(text, 80)).join(', ')}]`, EXCERPT_CHARS * 2);

/** @type {Record<string, (matches: Element[], want: string[]) => Finding>} */
const LIST_CHECKS = {
  text_is(matches, want) {
    const texts = matches.map(textsOf);
    const holds = texts.length === want.length && texts.every((forms, i) => forms.includes(normalise(want[i])));
    return { holds, matches, seen: () => listOf(texts.map(([text]) => text)) };
  },
  text_contains(matches, want) {
    const texts = matches.map((element) => checkableTexts(element));
    /** @param {(element: Element, part: string) => boolean} counts */
    const pick = (counts) => {
      const parts = want.map(normalise);
      const picked = matches.filter((element, i) => parts.length && texts[i].some((text) => text.includes(parts[0])) && counts(element, parts[0]) && parts.shift());
      return parts.length ? undefined : picked;
    };
    const picked = pick((element, part) => isRendered(element) && showsText(element, part)) ?? pick(() => true);
    return { holds: picked !== undefined, matches: picked ?? matches, seen: () => listOf(texts.map(([text]) => text)) };
  },
  class(matches, want) {
    const holds = matches.length === want.length && matches.every((element, i) => ELEMENT_CHECKS.class(element, want[i]).holds);
    return { holds, matches, seen: () => listOf(matches.map((element) => element.getAttribute('class') ?? '')) };
  },
};

/**
 * @param {Claim} claim
 * @param {ClaimsCall} call
 * @returns {Finding}
 */
function findingOf(claim, call) {
  const { key, want, locator } = claim;
  if (!(key in SUBTREE_CHECKS)) return locator ? elementFinding(claim, locator, call) : PAGE_CHECKS[key](want);
  const element = locator ? locateOne(locator, call.lenient) : document.documentElement;
  if (!element) throw stillLoading();
  return { ...SUBTREE_CHECKS[key](element, want, call.frameHidden), matches: [element] };
}

/**
 * @param {Claim} claim
 * @param {Locator} locator
 * @param {ClaimsCall} call
 * @returns {Finding}
 */
function elementFinding({ key, want, negated, mayBeAbsent }, locator, call) {
  if (key === 'that') return observe(want, locator, call);
  if (key !== 'visible' && key !== 'count' && !(key in LIST_CHECKS && Array.isArray(want))) {
    const element = locateOne(locator, call.lenient);
    return { ...ELEMENT_CHECKS[key](element, want, call.frameShown), matches: [element] };
  }
  const matches = call.frameHidden && locator.visible ? [] : locateAll(locator);
  if (!matches.length && (negated ? !mayBeAbsent : want === true)) throw missing(locator);
  if (key === 'count') return { holds: matches.length === want, matches, seen: () => describeMatches(matches) };
  if (key in LIST_CHECKS) return LIST_CHECKS[key](matches, want);
  const shown = call.frameHidden ? undefined : matches.find((element) => isVisible(element) && !isTransparent(element));
  const appearing = !shown && !call.frameHidden && matches.find(isAppearing);
  // It is neither hidden nor visible yet.
  if (appearing) throw new Obstacle({ kind: 'loading', message: `${describeElement(appearing)} is fading in` });
  const seen = () => {
    if (!matches.length) return 'no match';
    if (shown || call.frameHidden) return shown ? `${describeElement(shown)} is visible` : 'its frame is hidden';
    return `${describeElement(matches[0])} is hidden: ${isVisible(matches[0]) ? 'it is fully transparent' : whyHidden(matches[0])}`;
  };
  return { holds: (shown !== undefined) === want, matches, seen };
}

/**
 * Throws unless every claim holds at this moment.
 * @param {ClaimsCall} call
 * @returns {Finding[]}
 */
function judgeClaims(call) {
  if (call.claims.some((claim) => claim.negative)) beginLook(true);
  return call.claims.map((claim, index) => {
    try {
      const finding = findingOf(claim, call);
      if (finding.holds === claim.negated) throw new Obstacle({ kind: 'false', message: '', seen: finding.seen() }, finding.explain);
      if (claim.negative && claim.key !== 'loaded' && !isParsed()) throw stillLoading();
      return finding;
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      // The rest of the document may yet make it true.
      const obstacle = call.final && !error.problem.fatal && !isParsed() ? stillLoading() : error;
      obstacle.problem.claim = index;
      throw obstacle;
    }
  });
}

/**
 * Waits until every claim holds.
 * @param {ClaimsCall} call
 * @returns {Promise<{doubts: Doubt[], facts: (string | undefined)[]}>}
 */
export function checkClaims(call) {
  return waitFor(call, async () => {
    let findings = judgeClaims(call);
    const restsOnTransparency = call.claims.some(({ key, want, negated }, i) => key === 'visible' && want === negated && findings[i].matches?.some(isVisible));
    if (restsOnTransparency) {
      for (let frames = 0; frames < FADE_START_FRAMES; frames++) await nextFrame();
      findings = judgeClaims(call);
    }
    return { doubts: call.claims.flatMap((claim, i) => doubtsOf(claim, findings[i], call)), facts: findings.map(({ facts }) => facts) };
  });
}

/**
 * Throws as soon as a claim stops holding within the call's time.
 * @param {ClaimsCall} call
 */
export async function holdClaims(call) {
  const deadline = performance.now() + call.waitMs;
  for (;;) {
    const began = performance.now();
    beginLook();
    // A document that is still arriving has broken nothing yet.
    if (isParsed()) judgeClaims(call);
    if (began >= deadline) return;
    // A pause after a look could miss a flash, so only a very large page gets one.
    const lookMs = performance.now() - began;
    await nextChange(deadline, lookMs > HOLD_LOOK_MS ? lookMs : 0);
  }
}

/**
 * Why a pass probably checked nothing.
 * @param {Claim} claim It holds.
 * @param {Finding} finding
 * @param {ClaimsCall} call
 * @returns {Doubt[]}
 */
function doubtsOf(claim, { matches = [], doubt }, call) {
  if (doubt) return [doubt];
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
  const isList = Array.isArray(want);
  if (negated || want === '' || !(key.startsWith('text_') || (key === 'count' && visible))) return undefined;
  /** @type {(element: Element, index: number) => boolean} */
  const isSeen = (element, index) => {
    if (key === 'count') return isVisible(element) && (!isTransparent(element) || isAppearing(element));
    if (!isRendered(element)) return false;
    if (key === 'text_contains') return showsText(element, normalise(isList ? want[index] : want));
    const texts = seenTextsOf(element);
    return key === 'text_matches' ? texts.some((text) => compilePattern(want).test(text)) : texts.includes(normalise(isList ? want[index] : want));
  };
  const unseen = matches.find((element, index) => !element.closest(NEVER_SHOWN) && (frameHidden || !isSeen(element, index)));
  if (!unseen) return undefined;
  if (isList || key === 'count') return `${key} includes ${describeElement(unseen)}, which cannot be seen; add visible: true to the locator`;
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
    return (drawn && matchesCss(node, 'img, svg, canvas, video, iframe, input, select, textarea, button')) || (!TEXTLESS_TAGS.has(node.localName) && flatChildren(node).some(shows));
  };
  return !isVisible(element) && shows(element);
}
