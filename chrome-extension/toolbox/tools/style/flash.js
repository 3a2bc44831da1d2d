import { allRoots, defineTool, flashFrame, parentOrHost } from '../../panel/kit.js';

defineTool({
  id: 'flash',
  name: ['Flash changes', '闪烁显示变化'],
  about: ['Light up whatever the page changes', '高亮页面中发生变化的部分'],
  apply(changes) {
    const [FLASH_MS, MOST_AT_ONCE] = [900, 60];
    const lit = new Set();
    const observer = new MutationObserver((records) => {
      for (const { target, addedNodes, removedNodes } of records) {
        if ([target, ...addedNodes, ...removedNodes].includes(flowctlToolbox.host)) continue;
        const added = Array.from(addedNodes).filter((node) => node instanceof Element);
        for (const element of added.length ? added : [target instanceof Element ? target : parentOrHost(target)]) {
          if (!element?.isConnected || lit.has(element) || lit.size >= MOST_AT_ONCE) continue;
          lit.add(element);
          flashFrame(element, FLASH_MS);
          setTimeout(() => lit.delete(element), FLASH_MS / 2);
        }
      }
    });
    for (const root of allRoots()) observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    changes.onUndo(() => observer.disconnect());
  },
});
