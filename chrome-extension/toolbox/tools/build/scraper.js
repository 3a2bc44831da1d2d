import { defineTool, flatClosest, jsString, looksGenerated, makeNote, matchesCss, queryCode, say } from '../../panel/kit.js';

/**
 * @param {Element} element
 * @param {Element[]} items Those that must have each class for it to count.
 */
function kindSelector(element, items = [element]) {
  const classes = Array.from(element.classList).filter((name) => !looksGenerated(name) && items.every((item) => item.classList.contains(name)));
  return CSS.escape(element.localName) + classes.slice(0, 2).map((name) => `.${CSS.escape(name)}`).join('');
}

/** @param {Element} element Its siblings of the same build, itself among them. */
function likeSiblings(element) {
  return Array.from(element.parentElement?.children ?? []).filter((other) => other.localName === element.localName
    && other.firstElementChild?.localName === element.firstElementChild?.localName && other.classList[0] === element.classList[0]);
}

/**
 * @param {Element} item
 * @returns {Map<string, string>} The code that reads each field from `item`, by name.
 */
function scrapedFields(item) {
  const fields = new Map();
  /** @type {(part: Element) => string} */
  const pathTo = (part) => (part === item || !part.parentElement ? ':scope'
    : `${pathTo(part.parentElement)} > :nth-child(${Array.from(part.parentElement.children).indexOf(part) + 1})`);
  for (const part of [item, ...item.querySelectorAll(':not(script, style, svg *)')].slice(0, 40)) {
    const selector = item.querySelectorAll(kindSelector(part)).length === 1 ? kindSelector(part) : pathTo(part);
    /** @type {(name: string, read: string) => void} */
    const add = (name, read) => void fields.set(fields.has(name) ? `${name}_${fields.size + 1}` : name, `${part === item ? 'item' : `item.querySelector(${jsString(selector)})?`}.${read}`);
    if (Array.from(part.childNodes).some((node) => node instanceof Text && node.data.trim())) add(part.classList[0] ?? 'text', 'textContent.trim()');
    if (part.matches('a[href]')) add('link', 'href');
    if (part.matches('img')) add('image', 'src');
  }
  return fields;
}

defineTool({
  id: 'scraper',
  name: ['Scraper skeleton', '爬虫骨架'],
  about: ['Pick one item of a list, and get code that reads them all', '选取列表中的一项，生成读取所有项的代码'],
  open: (view) => view.pick((element) => {
    /** @param {Element} each */
    const repeats = (each) => !matchesCss(each, 'td, th') && likeSiblings(each).length > 1;
    const item = flatClosest(element, (each) => repeats(each) && (each.childElementCount > 0 || matchesCss(each, 'li'))) ?? flatClosest(element, repeats);
    if (!item?.parentElement) return view.show(makeNote(say('That is not part of a repeated item.', '所选元素不属于重复项。'), 'warn'));
    const selector = `:scope > ${kindSelector(item, likeSiblings(item))}`;
    const count = item.parentElement.querySelectorAll(selector).length;
    return view.show(makeNote(say(`It reads ${count} items. Run it in the console.`, `可读取 ${count} 项，请在控制台中运行。`), 'good'), view.text('scrape.js', [
      '(() => {',
      `  const list = ${queryCode(item.parentElement)};`,
      `  return Array.from(list.querySelectorAll(${jsString(selector)}), (item) => ({`,
      ...Array.from(scrapedFields(item), ([name, code]) => `    ${jsString(name)}: ${code},`),
      '  }));', '})();', '',
    ].join('\n'), { file: 'scrape.js' }));
  }),
});
