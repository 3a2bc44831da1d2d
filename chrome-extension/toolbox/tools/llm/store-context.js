import { CONDENSED, condenseElement, defineTool, pageFacts, pageIdentity, redaction, storeInPage } from '../../panel/kit.js';

defineTool({
  id: 'store-context',
  name: ['Store page context', '存储页面上下文'],
  about: ['Leave it in localStorage["ba:ctx"] for an agent', '写入 localStorage["ba:ctx"] 供智能体读取'],
  open(view) {
    const selection = redaction.personal(String(getSelection()));
    storeInPage(view, 'ba:ctx', { ...pageFacts(), ...pageIdentity(), ts: Date.now(), selection, dom: condenseElement(document.body, CONDENSED).content });
  },
});
