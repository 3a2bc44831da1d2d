import { formatLocator } from '../../../page/describe.js';
import { cssPath, picks, uniqueLocator } from '../../../page/unique.js';
import { jsString, playwrightLocator } from '../../panel/code.js';
import { componentOf, controlAround, treeSelectors, xpathOf } from '../../panel/elements.js';
import { defineTool } from '../../panel/registry.js';
import { makeNote, say } from '../../panel/widgets.js';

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
