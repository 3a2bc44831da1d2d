import { defineTool, queryCode } from '../../panel/kit.js';

defineTool({
  id: 'userscript',
  name: ['Userscript skeleton', '用户脚本骨架'],
  about: ['A script for this page that waits for an element', '生成在此页面等待某个元素的脚本'],
  open(view) {
    // The header is a comment, which has no quoting: it takes only the address, and none of the page's text.
    const [host, path] = [location.hostname, location.pathname].map((part) => part.replace(/[^\w./%~:[\]-]/g, '*'));
    /** @param {Element} element */
    const write = (element) => view.show(view.text('page.user.js', `// ==UserScript==
// @name     Tweaks for ${host}
// @version  0.1
// @match    ${location.protocol}//${host}${path}*
// @grant    none
// ==/UserScript==

(() => {
  const seen = new WeakSet();

  function enhance(element) {
    element.style.outline = '2px solid orange';
  }

  function look() {
    const element = ${queryCode(element)};
    if (!element || seen.has(element)) return;
    seen.add(element);
    enhance(element);
  }

  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  look();
})();
`, { file: 'page.user.js' }));
    write(document.body);
    return view.pick(write, false);
  },
});
