import { defineTool, isPasswordField, pageElements, revealedFields, say } from '../../panel/kit.js';

defineTool({
  id: 'passwords',
  name: ['Show passwords', '显示密码'],
  about: ['Reveal what password fields hold', '显示密码框中的内容'],
  apply(changes) {
    const fields = pageElements('input').filter(isPasswordField);
    for (const field of fields) {
      revealedFields.add(field);
      // By this hint snapshots, the condensed DOM and the recorder still know it for a password.
      if (!/password/.test(field.getAttribute('autocomplete') ?? '')) changes.attribute(field, 'autocomplete', 'current-password');
      changes.attribute(field, 'type', 'text');
    }
    return say(`Fields shown: ${fields.length}`, `已显示 ${fields.length} 个密码框`);
  },
});
