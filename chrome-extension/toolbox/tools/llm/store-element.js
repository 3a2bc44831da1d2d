import { defineTool, elementDigest, storeInPage } from '../../panel/kit.js';

defineTool({
  id: 'store-element',
  name: ['Store an element', '存储元素'],
  about: ['Leave it in localStorage["ba:el"] for an agent', '写入 localStorage["ba:el"] 供智能体读取'],
  open: (view) => view.pick((element) => storeInPage(view, 'ba:el', { ...elementDigest(element), ts: Date.now() })),
});
