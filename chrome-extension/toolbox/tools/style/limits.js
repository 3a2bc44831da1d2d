import { defineTool, pageElements, say } from '../../panel/kit.js';

const INPUT_LIMITS = ['disabled', 'readonly', 'required', 'maxlength', 'minlength', 'min', 'max', 'step', 'pattern', 'accept'];

defineTool({
  id: 'limits',
  name: ['Lift input limits', '解除输入限制'],
  about: ['Disabled, read-only, length, pattern and paste blocks', '禁用、只读、长度、格式和粘贴限制'],
  apply(changes) {
    let lifted = 0;
    // Without its bounds a slider would change its value.
    for (const field of pageElements('input:not([type=range]), textarea, select, option, button, fieldset')) {
      for (const name of INPUT_LIMITS.filter((each) => field.hasAttribute(each))) {
        changes.attribute(field, name, null);
        lifted++;
      }
    }
    for (const form of pageElements('form')) changes.attribute(form, 'novalidate', '');
    changes.mute(['paste']);
    return say(`Limits lifted: ${lifted}`, `已解除 ${lifted} 项限制`);
  },
});
