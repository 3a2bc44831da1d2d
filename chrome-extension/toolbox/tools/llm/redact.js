import { defineTool, makeButton, makeField, makeRow, redaction, say } from '../../panel/kit.js';

defineTool({
  id: 'redact',
  name: ['Redact text', '文本脱敏'],
  about: ['Mask e-mail addresses, phone and id numbers, and tokens', '遮盖邮箱、电话、证件号和令牌'],
  open(view) {
    const { field, text } = makeField('textarea', say('Paste text, or leave this empty for the page’s', '粘贴文本；留空则使用页面文本'));
    view.offer(field, makeRow(makeButton(say('Redact', '脱敏'), () => (
      view.show(view.text(say('Redacted', '脱敏结果'), redaction.personal(text() || document.body.innerText)))), 'action primary')));
  },
});
