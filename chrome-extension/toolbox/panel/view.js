// The part of the panel that an open tool fills, and the ways in which it shows results.

import { redaction } from '../../page/live/redact.js';
import { shorten } from '../../page/strings.js';
import { beginLook } from '../../page/tree.js';
import { make } from '../../page/ui.js';
import { pickElement } from './pick.js';
import { attempt, makeButton, makeCard, makeCopyButton, makeNote, makeRow, makeSaveButton, say } from './widgets.js';

const SHOWN_CHARS = 20000;
const HISTORY_CHARS = 4000;

export class ToolView {
  /** @param {Tool} tool */
  constructor(tool) {
    this.tool = tool;
    this.controls = make('div', 'stack');
    this.results = make('div', 'stack results');
    this.element = make('div', 'stack', this.controls, this.results);
  }

  /** @param {...Node} nodes They stay above the results. */
  offer(...nodes) {
    this.controls.append(...nodes);
  }

  /** @param {...Content} nodes They replace the results. */
  show(...nodes) {
    this.results.replaceChildren(...nodes.filter((node) => node !== false && node !== undefined));
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {{file?: string, keep?: boolean}} [options] The name to save it under, and whether it may enter the history.
   */
  text(title, text, { file, keep = true } = {}) {
    if (keep) this.remember(title, text);
    // Without a byte order mark, Excel does not read CSV as UTF-8.
    const save = file ? makeSaveButton(file, () => new Blob([file.endsWith('.csv') ? '\ufeff' : '', text])) : undefined;
    return makeCard(title, [save, makeCopyButton(say('Copy', '复制'), text)], make('pre', { tabIndex: 0 }, shorten(text, SHOWN_CHARS)));
  }

  /**
   * @param {string} title
   * @param {[string, unknown][]} rows
   * @param {string} [none] What to say if there are no rows.
   */
  facts(title, rows, none = '') {
    if (!rows.length) return none ? makeNote(none) : undefined;
    const text = rows.map(([name, value]) => `${name}: ${value}`).join('\n');
    this.remember(title, text);
    const list = make('dl', '', ...rows.map(([name, value]) => make('div', '', make('dt', '', String(name)), make('dd', '', String(value)))));
    return makeCard(title, [makeCopyButton(say('Copy', '复制'), text)], list);
  }

  /**
   * @param {HTMLCanvasElement} canvas It needs no img-src of the page's policy.
   * @param {string} file
   */
  picture(canvas, file) {
    /** @returns {Promise<Blob>} */
    const png = () => new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error(say('The picture is too large.', '图片过大。'))))));
    const copy = isSecureContext && makeButton(say('Copy', '复制'), () => navigator.clipboard.write([new ClipboardItem({ 'image/png': png() })]), 'small');
    return makeCard(`${canvas.width} × ${canvas.height}`, [makeSaveButton(file, png), copy], make('div', 'picture', canvas));
  }

  /**
   * Has the person pick an element now, and again at the press of a button.
   * @param {(element: Element, point: Point) => unknown} use
   * @param {boolean} [now]
   */
  async pick(use, now = true) {
    const pickOne = async () => {
      const picked = await pickElement();
      beginLook(true);
      if (picked) await use(picked.element, picked.point);
    };
    this.offer(makeRow(makeButton(say('Pick an element', '选取元素'), pickOne, 'action primary')));
    if (now) await pickOne();
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  remember(title, text) {
    const entry = { tool: this.tool.id, title, at: Date.now(), text: shorten(redaction.secrets(text.slice(0, HISTORY_CHARS * 2)), HISTORY_CHARS) };
    void attempt(() => flowctlToolbox.ask('addHistory', { entry }));
  }
}

/**
 * Runs one of the commands that flows and agents use on this tab.
 * @param {'netlog' | 'plog' | 'screenshot'} action
 * @param {object} args
 * @param {Locator} [target]
 * @returns {Promise<{data: any, warnings: string[]}>}
 */
export function runInTab(action, args, target) {
  return flowctlToolbox.ask('command', { action, args, target });
}

/**
 * @param {string} name A function of worker/probes.js.
 * @param {...unknown} values
 */
export async function probePage(name, ...values) {
  const answer = await flowctlToolbox.ask('probe', { name, values });
  if (!answer) throw new Error(say('The page did not let its scripts be inspected.', '无法检查此页面的脚本。'));
  return answer;
}

/** @param {string[]} warnings */
export function warningNotes(warnings) {
  return warnings.map((warning) => makeNote(warning, 'warn'));
}
