// The panel: its groups, the open tool, and the way back from what tools have changed.

import { SKIPPED_TAGS } from '../../page/live/condense.js';
import { adoptSheet, beginLook } from '../../page/tree.js';
import { make } from '../../page/ui.js';
import { changesInForce, changesOf, undoChanges } from './changes.js';
import { picker } from './pick.js';
import { TOOL_GROUPS, TOOLS } from './registry.js';
import { SETTINGS, takesShortcut } from './settings.js';
import { PANEL_CSS } from './style.js';
import { ToolView } from './view.js';
import { attempt, makeButton, makeNote, say, speaksChinese } from './widgets.js';

const PANEL_GAP = 12;

const panelState = {
  open: false,
  group: 'info',
  /** @type {Tool | undefined} */
  tool: undefined,
  /** @type {Map<string, string>} What each switch said as it went on. */
  outcomes: new Map(),
};
let panelElement = make('div', '');
let panelFooter = make('footer', '');
let panelProblem = make('p', '');

/** @param {string} message */
export function showProblem(message) {
  panelProblem.textContent = message;
}

export function closePanel() {
  Object.assign(panelState, { open: false, tool: undefined });
  drawPanel();
}

/** @param {Tool} [tool] None shows the group's list. */
export function openTool(tool) {
  Object.assign(panelState, { open: true, tool });
  const view = drawPanel();
  beginLook(true);
  if (view) void attempt(() => tool?.open?.(view)).then(() => (view.element.ariaBusy = null));
}

/** @returns {ToolView | undefined} The open tool's, empty. */
function drawPanel() {
  picker.current?.cancel();
  panelElement.remove();
  const { open, tool } = panelState;
  if (!open) return undefined;
  const view = tool && new ToolView(tool);
  if (view) view.element.ariaBusy = 'true';
  /** @type {(name: string, label: string, act: () => unknown) => HTMLElement} */
  const icon = (name, label, act) => Object.assign(makeButton('', act, `icon ${name}`), { title: label, ariaLabel: label });
  const header = make('header', '',
    tool && icon('back', say('Back', '返回'), () => openTool()),
    make('h2', '', tool ? say(...tool.name) : 'flowctl', !tool && make('span', '', say('Toolbox', '工具箱'))),
    !tool && makeButton(say('中文', 'EN'), () => prefer({ language: speaksChinese() ? 'en' : 'zh' }), 'small language'),
    !tool && icon('settings', say('Settings', '设置'), () => openTool(SETTINGS)),
    icon('close', say('Close', '关闭'), closePanel));
  panelProblem = make('p', { className: 'problem', role: 'alert' });
  panelFooter = make('footer', '');
  const body = view ? make('main', 'tool', makeNote(say(...view.tool.about)), view.element) : toolList();
  panelElement = make('div', { className: 'panel themed', role: 'dialog', ariaLabel: 'flowctl', lang: say('en', 'zh-CN'), tabIndex: -1 },
    header, !tool && groupTabs(), panelProblem, body, panelFooter);
  flowctlToolbox.root.append(panelElement);
  drawFooter();
  placePanel();
  panelElement.focus({ preventScroll: true });
  return view;
}

function groupTabs() {
  return make('nav', '', ...TOOL_GROUPS.map(({ id, name }) => Object.assign(makeButton(say(...name), () => {
    panelState.group = id;
    drawPanel();
  }, 'tab'), { name: id, ariaCurrent: String(id === panelState.group) })));
}

function toolList() {
  const ids = TOOL_GROUPS.find(({ id }) => id === panelState.group)?.tools ?? [];
  const tools = ids.flatMap((id) => TOOLS.get(id) ?? []).filter(({ ownOnly }) => flowctlToolbox.own || !ownOnly);
  return make('main', 'list', ...tools.map((tool) => {
    const about = make('small', '');
    const button = makeButton(make('span', '', make('b', '', say(...tool.name)), about), () => {
      if (!tool.apply) return openTool(tool);
      beginLook(true);
      if (changesInForce.has(tool.id)) undoChanges([tool.id]);
      else panelState.outcomes.set(tool.id, tool.apply(changesOf(tool.id)) ?? '');
      return describe();
    }, 'entry');
    const describe = () => {
      const on = changesInForce.has(tool.id);
      about.textContent = (on && panelState.outcomes.get(tool.id)) || say(...tool.about);
      if (tool.apply) Object.assign(button, { role: 'switch', ariaChecked: String(on) });
    };
    describe();
    return Object.assign(button, { name: tool.id });
  }));
}

export function drawFooter() {
  const count = changesInForce.size;
  panelFooter.hidden = !count;
  panelFooter.replaceChildren(
    say(`${count} ${count === 1 ? 'tool has' : 'tools have'} changed this page`, `${count} 个工具修改了此页面`),
    makeButton(say('Undo all', '全部撤销'), () => {
      undoChanges();
      openTool();
    }, 'small'));
}

/** Beside the button, on the side that has more room. */
function placePanel() {
  const { x, y } = flowctlToolbox.preferences.place;
  /** @param {number} share */
  const beside = (share) => `max(${PANEL_GAP}px, min(56px + ${share} * (100% - 56px), 100% - var(--width) - ${PANEL_GAP}px))`;
  Object.assign(panelElement.style, {
    left: x > 0.5 ? 'auto' : beside(x), right: x > 0.5 ? beside(1 - x) : 'auto',
    top: y > 0.5 ? 'auto' : `${PANEL_GAP}px`, bottom: y > 0.5 ? `${PANEL_GAP}px` : 'auto',
  });
}

/** @param {Partial<ToolboxPreferences>} change */
export async function prefer(change) {
  Object.assign(flowctlToolbox.preferences, change);
  await flowctlToolbox.ask('prefer', { change });
  openTool(panelState.tool);
}

export function startPanel() {
  adoptSheet([flowctlToolbox.root], PANEL_CSS);
  SKIPPED_TAGS.add('flowctl-ui');
  flowctlToolbox.panel = {
    toggle: () => (panelState.open ? closePanel() : openTool()),
    show: (id) => openTool(TOOLS.get(id)),
    draw() {
      panelState.tool = undefined;
      drawPanel();
    },
    place: placePanel,
    undoStyles() {
      const styles = TOOL_GROUPS.find(({ id }) => id === 'style')?.tools;
      undoChanges(Array.from(changesInForce.keys()).filter((id) => styles?.includes(id)).reverse());
      if (!panelState.tool || styles?.includes(panelState.tool.id)) this.draw();
    },
    end() {
      undoChanges();
      closePanel();
    },
    takesKey(event) {
      if (picker.current) return picker.current.takesKey(event.key);
      if (takesShortcut(event)) return true;
      if (event.key !== 'Escape' || event.isComposing || !flowctlToolbox.root.activeElement || !panelState.open) return false;
      if (panelState.tool) openTool();
      else closePanel();
      return true;
    },
  };
}
