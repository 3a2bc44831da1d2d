import { defineTool, make, makeButton, makeField, makeNote, makeRow, runInTab, say, warningNotes } from '../../panel/kit.js';

/** @param {ApiCall} call */
function callOutcome({ status, error, ms }) {
  return `${error ?? status ?? '…'}${ms === undefined ? '' : ` · ${ms} ms`}`;
}

/** @param {{headers?: Record<string, string>, body?: string, truncated?: boolean, note?: string}} [message] */
function messageText({ headers = {}, body, truncated, note } = {}) {
  return [...Object.entries(headers).map(([name, value]) => `${name}: ${value}`), '', `${body ?? ''}${truncated ? '…' : ''}${note ? ` (${note})` : ''}`].join('\n').trimEnd();
}

defineTool({
  id: 'api-calls',
  name: ['API calls', 'API 调用详情'],
  about: ['Headers and bodies, as text or curl, redacted by default', '请求头与正文，可复制为文本或 curl，默认脱敏'],
  async open(view) {
    let redact = true;
    /** @type {number | undefined} */
    let chosen;
    const showList = async () => {
      const { data, warnings } = await runInTab('netlog', { limit: 300, q: text(), redact });
      view.show(...warningNotes(warnings), !data.items.length && makeNote(say('No API calls.', '没有 API 调用。')),
        ...data.items.toReversed().map((/** @type {ApiCall & {id: number}} */ call) => (
          makeButton(make('span', '', make('b', '', `${call.method} ${call.url.replace(`${location.origin}/`, '/')}`), make('small', '', callOutcome(call))), () => show(call.id), 'entry'))));
    };
    const showCall = async () => {
      const { data: call } = await runInTab('netlog', { op: 'get', id: chosen, max: 100000, redact });
      const { data: { curl }, warnings } = await runInTab('netlog', { op: 'curl', id: chosen, redact });
      const whole = `${call.method} ${call.url}\n${messageText(call.request)}\n\n${callOutcome(call)}\n${messageText(call.response)}`;
      view.show(...warningNotes(warnings), view.text(say('Request and response', '请求与响应'), whole, { keep: redact }), view.text('curl', curl, { keep: false }));
    };
    /** @param {number} [id] */
    const show = (id) => ((chosen = id) === undefined ? showList() : showCall());
    const { field, text } = makeField('input', say('Filter', '筛选'), { submit: () => show() });
    const about = make('small', '', say('Masks credentials', '遮盖凭据'));
    const redacting = makeButton(make('span', '', make('b', '', say('Redact', '脱敏')), about), (button) => {
      button.ariaChecked = String((redact = !redact));
      return show(chosen);
    }, 'entry');
    Object.assign(redacting, { role: 'switch', ariaChecked: 'true' });
    view.offer(makeRow(field, makeButton(say('List', '列表'), () => show())), redacting);
    await show();
  },
});
