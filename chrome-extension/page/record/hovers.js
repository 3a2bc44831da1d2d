'use strict';
// A control that a style sheet shows only under the pointer needs a hover step before it.

/**
 * @param {CSSRuleList} rules
 * @returns {string[]} The selectors of the rules that show something inside or beside a hovered element.
 */
function revealingSelectors(rules) {
  return Array.from(rules).flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? revealingSelectors(rule.cssRules) : [];
    const { display, visibility } = rule.style;
    const reveals = rule.selectorText.includes(':hover') && ((display && display !== 'none') || visibility === 'visible');
    return reveals ? rule.selectorText.split(/,(?![^(]*\))/).filter((selector) => /^[^(]*:hover\S*\s+\S/.test(selector)) : [];
  });
}

/** @param {CSSStyleSheet} sheet */
function readableSelectors(sheet) {
  try {
    return revealingSelectors(sheet.cssRules);
  } catch {
    return []; // It is from another origin.
  }
}

/** @param {Element} element */
function recordHoversFor(element) {
  const { styleSheets } = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const hovered = Array.from(styleSheets).flatMap(readableSelectors).flatMap((selector) => {
    try {
      const shown = element.closest(selector);
      return shown?.parentElement?.closest(selector.slice(0, selector.indexOf(':hover') + ':hover'.length)) ?? [];
    } catch {
      return []; // The comma was inside a string.
    }
  });
  for (const box of inRenderedOrder(Array.from(new Set(hovered)))) {
    // Its whole text would include what the hover shows.
    const target = scopeLocators(box).find((locator) => picks(locator, box) && !repeatsSecret(JSON.stringify(locator))) ?? recordedLocator(box);
    recordStep({ do: 'hover', target });
  }
}
