import { componentOf, controlAround, cssPath, defineTool, formatLocator, isLastingId, jsString, makeNote, picks, playwrightLocator, say, treeSelectors, uniqueLocator } from '../../panel/kit.js';

/**
 * @param {Element} element Not in a shadow tree, which XPath cannot enter.
 * @returns {string}
 */
function xpathOf(element) {
  const id = element.getAttribute('id');
  if (id && /^[\w-]+$/.test(id) && isLastingId(id) && document.querySelectorAll(`#${CSS.escape(id)}`).length === 1) return `//*[@id="${id}"]`;
  const named = element instanceof HTMLElement && /^[a-z][a-z\d-]*$/.test(element.localName);
  const twins = Array.from(element.parentNode?.children ?? []).filter((sibling) => !named || sibling.localName === element.localName);
  return `${element.parentElement ? xpathOf(element.parentElement) : ''}/${named ? element.localName : '*'}${twins.length > 1 ? `[${twins.indexOf(element) + 1}]` : ''}`;
}

defineTool({
  id: 'picker',
  name: ['Element picker', '元素选取器'],
  about: ['Flow locator, CSS, XPath, Playwright, Puppeteer, handlers', '流程定位器、CSS、XPath、Playwright、Puppeteer 及事件处理器'],
  open: (view) => view.pick(async (picked) => {
    const element = controlAround(picked);
    const locator = uniqueLocator(element);
    const selectors = treeSelectors(element);
    const cards = [
      !picks(locator, element) && makeNote(say('No locator tells this element from its twins.', '没有定位器能把它与相同的元素区分开。'), 'warn'),
      view.text(say('Flow locator', '流程定位器'), formatLocator(locator)),
      view.text('CSS', selectors.length > 1 ? cssPath(element) : selectors[0], { keep: false }),
      selectors.length > 1 ? makeNote(say('It is in a shadow tree, which XPath cannot enter. That CSS is for flows.', '该元素位于 Shadow DOM 中，XPath 无法进入；上面的 CSS 供流程使用。'))
        : view.text('XPath', xpathOf(element), { keep: false }),
      view.text('Playwright', playwrightLocator(locator), { keep: false }),
      view.text('Puppeteer', `page.locator(${jsString(selectors.join(' >>>> '))})`, { keep: false }),
    ];
    const { handlers } = await componentOf(element);
    view.show(...cards, ...handlers.map(([name, source]) => view.text(String(name), String(source), { keep: false })));
  }),
});
