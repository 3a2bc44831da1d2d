import { announceChange, beginLook, changesOf, cssPath, defineTool, holdsPassword, isToggleInput, labelTexts, makeButton, makeNote, makeRow, pageElements, redaction, revealedFields, say } from '../../panel/kit.js';

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} FormField */
/** @typedef {string | boolean | string[]} FormValue */

/** @returns {Map<string, FormField>} The fields that may be saved, by a key that survives a reload. */
function savableFields() {
  beginLook(true);
  const fields = new Map();
  for (const field of /** @type {FormField[]} */ (pageElements('input, textarea, select'))) {
    const secret = holdsPassword(field) || revealedFields.has(field) || /\b(cc-|one-time-code)/.test(field.autocomplete)
      || [field.name, field.id].some((name) => redaction.field(name, 'x') !== 'x') || getComputedStyle(field).getPropertyValue('-webkit-text-security') !== 'none';
    if (secret || /^(hidden|file|button|submit|reset|image)$/.test(field.type)) continue;
    let key = `${field.type} ${field.name || labelTexts(field)[0] || cssPath(field)} ${isToggleInput(field) ? field.value : ''}`;
    while (fields.has(key)) key += '+';
    fields.set(key, field);
  }
  return fields;
}

/**
 * @param {FormField} field
 * @returns {FormValue}
 */
function formValueOf(field) {
  if (field instanceof HTMLSelectElement) return Array.from(field.selectedOptions, ({ value }) => value);
  return field instanceof HTMLInputElement && isToggleInput(field) ? field.checked : field.value;
}

/**
 * @param {FormField} field
 * @param {FormValue} value
 */
function setFormValue(field, value) {
  if (JSON.stringify(formValueOf(field)) === JSON.stringify(value)) return;
  // Frameworks hear a checkbox by its click, which cannot clear a radio button.
  if (typeof value === 'boolean' && (value || field.type === 'checkbox')) return field.click();
  if (field instanceof HTMLSelectElement) for (const option of field.options) option.selected = [value].flat().includes(option.value);
  else Object.assign(field, typeof value === 'boolean' ? { checked: value } : { value });
  if (typeof value !== 'boolean') announceChange(field);
}

defineTool({
  id: 'forms',
  name: ['Save and fill forms', '保存与填充表单'],
  about: ['Kept in the extension for this page, never with passwords', '按页面保存在扩展中，绝不保存密码'],
  open(view) {
    const path = location.pathname;
    const save = async () => {
      const fields = Array.from(savableFields(), ([key, field]) => [key, formValueOf(field)]);
      await flowctlToolbox.ask('saveForm', { path, fields });
      view.show(makeNote(say(`Fields saved: ${fields.length}`, `已保存 ${fields.length} 个字段`), 'good'));
    };
    const fill = async () => {
      /** @type {[string, FormValue][] | undefined} */
      const saved = await flowctlToolbox.ask('form', { path });
      if (!saved) return view.show(makeNote(say('Nothing is saved for this page.', '此页面没有已保存的内容。'), 'warn'));
      const fields = savableFields();
      const present = saved.flatMap(([key, value]) => {
        const field = fields.get(key);
        return field && !field.disabled ? [{ field, value, old: formValueOf(field) }] : [];
      });
      for (const { field, value } of present) setFormValue(field, value);
      changesOf('forms').onUndo(() => present.forEach(({ field, old }) => setFormValue(field, old)));
      return view.show(makeNote(say(`Fields filled: ${present.length} of ${saved.length}`, `已填充 ${present.length}/${saved.length} 个字段`), present.length < saved.length ? 'warn' : 'good'));
    };
    view.offer(makeRow(makeButton(say('Save', '保存'), save, 'action primary'), makeButton(say('Fill', '填充'), fill), makeButton(say('Forget', '删除'), async () => {
      await flowctlToolbox.ask('saveForm', { path });
      view.show(makeNote(say('Forgotten.', '已删除。')));
    })));
  },
});
