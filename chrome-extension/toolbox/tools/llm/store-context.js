import { condenseElement } from '../../../page/live/condense.js';
import { pageFacts } from '../../../page/live/facts.js';
import { redaction } from '../../../page/live/redact.js';
import { CONDENSED, pageIdentity, storeInPage } from '../../panel/elements.js';
import { defineTool } from '../../panel/registry.js';

defineTool({
  id: 'store-context',
  name: ['Store page context', '存储页面上下文'],
  about: ['Leave it in localStorage["ba:ctx"] for an agent', '写入 localStorage["ba:ctx"] 供智能体读取'],
  open(view) {
    const selection = redaction.personal(String(getSelection()));
    storeInPage(view, 'ba:ctx', { ...pageFacts(), ...pageIdentity(), ts: Date.now(), selection, dom: condenseElement(document.body, CONDENSED).content });
  },
});
