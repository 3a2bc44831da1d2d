// The shortcut, the language and this site's recent results.

import { make } from '../../page/ui.js';
import { openTool, prefer } from './panel.js';
import { TOOLS } from './registry.js';
import { attempt, makeButton, makeNote, makeRow, say } from './widgets.js';

/** @type {HTMLElement | undefined} The button that waits for a new shortcut. */
let shortcutButton;

/** @param {KeyboardEvent} event */
export function takesShortcut(event) {
  if (!shortcutButton?.isConnected) return false;
  if (event.key === 'Escape') openTool(SETTINGS);
  // A plain key would be taken from whatever the person types.
  const usable = !/^(Control|Alt|Shift|Meta)/.test(event.code) && (event.ctrlKey || event.altKey || event.metaKey || /^F\d+$/.test(event.code));
  if (usable) void attempt(() => prefer({ shortcut: flowctlToolbox.shortcutOf(event) }));
  return true;
}

/** @type {Tool} */
export const SETTINGS = {
  id: 'settings',
  name: ['Settings', '设置'],
  about: ['The shortcut and the language apply to every site.', '快捷键和语言对所有站点生效。'],
  async open(view) {
    const { shortcut, language } = flowctlToolbox.preferences;
    /** @type {[ToolboxPreferences['language'], string][]} */
    const languages = [['', say('Automatic', '自动')], ['en', 'English'], ['zh', '中文']];
    view.offer(
      makeRow(make('b', '', say('Shortcut', '快捷键')), makeButton(shortcut.replace(/Key|Digit/, ''), (button) => {
        shortcutButton = button;
        button.textContent = say('Press keys with Ctrl, Alt or ⌘…', '请按下含 Ctrl、Alt 或 ⌘ 的组合键…');
      })),
      makeRow(make('b', '', say('Language', '语言')), ...languages.map(([code, name]) => (
        Object.assign(makeButton(name, () => prefer({ language: code })), { ariaPressed: String(code === language) })))),
      makeRow(make('b', '', say('Recent results on this site', '此站点的最近结果')), makeButton(say('Clear', '清空'), async () => {
        await flowctlToolbox.ask('clearHistory');
        openTool(SETTINGS);
      })));
    /** @type {{tool: string, title: string, at: number, text: string}[]} */
    const entries = await flowctlToolbox.ask('history');
    view.show(!entries.length && makeNote(say('None yet.', '暂无。')), ...entries.map(({ tool, title, at, text }) => make('details', '',
      make('summary', '', `${say(...TOOLS.get(tool)?.name ?? [tool, tool])} · ${title}`),
      view.text(new Date(at).toLocaleString(say('en-GB', 'zh-CN')), text, { keep: false }))));
  },
};
