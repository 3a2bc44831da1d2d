import { defineTool, pageElements } from '../../panel/kit.js';

defineTool({
  id: 'scrolling',
  name: ['Unlock scrolling', '解除滚动锁定'],
  about: ['Scroll a page that has been locked', '让被锁定的页面可以滚动'],
  apply(changes) {
    for (const element of [document.documentElement, document.body, ...pageElements('body > *')]) {
      const { overflowY, position } = getComputedStyle(element);
      const isRoot = element === document.documentElement || element === document.body;
      const holdsPage = isRoot || (element.clientHeight >= innerHeight * 0.9 && element.scrollHeight > element.clientHeight);
      if (holdsPage && /hidden|clip/.test(overflowY)) changes.style(element, { 'overflow-y': 'auto' });
      if (isRoot && position === 'fixed') changes.style(element, { position: 'static' });
    }
    changes.mute(['wheel', 'touchmove']);
  },
});
