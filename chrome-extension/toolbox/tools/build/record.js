import { closePanel, defineTool, makeNote, say } from '../../panel/kit.js';

defineTool({
  id: 'record',
  name: ['Record a flow', '录制流程'],
  about: ['Its bar can pause, resume, assert, copy and save', '可通过工具条暂停、继续、添加断言、复制和保存'],
  async open(view) {
    if (!flowctlToolbox.own) return view.show(makeNote(say('flowctl record is recording this tab. Use its bar.', 'flowctl record 正在录制此标签页，请使用录制工具条。'), 'good'));
    await flowctlToolbox.ask('record');
    return closePanel();
  },
});
