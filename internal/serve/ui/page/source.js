// The files of a test, with a breakpoint beside each step.

import { fill, h, section } from '../../../results/view/js/dom.js';
import { command } from './server.js';

export class SourceView {
  constructor() {
    this.element = h('div');
    this.shown = '';
    /** @type {Map<string, HTMLElement>} The first lines of steps. */
    this.starts = new Map();
  }

  /** @type {(sources: UIDetail['sources'], breakpoints: UIState['breakpoints'], paused: UIPause | null) => void} */
  update(sources, breakpoints, paused) {
    const shown = JSON.stringify(sources);
    if (shown !== this.shown) {
      this.starts.clear();
      fill(this.element, sources.map((source) => this.file(source)));
    }
    this.shown = shown;
    const marked = new Set(breakpoints.map(({ file, line }) => `${file}:${line}`));
    for (const [place, row] of this.starts) {
      const isHere = place === `${paused?.file}:${paused?.line}`;
      row.firstElementChild?.setAttribute('aria-pressed', String(marked.has(place)));
      if (isHere && !row.className && row.parentElement) row.parentElement.scrollTop = row.offsetTop - 60;
      row.className = isHere ? `own ${paused?.failed ? 'failed' : 'paused'}` : '';
    }
  }

  /** @param {UIDetail['sources'][0]} source */
  file({ file, lines, starts }) {
    const rows = lines.map((text, i) => {
      const line = i + 1;
      if (!starts.includes(line)) return h('div', {}, h('span.number', {}, String(line)), text);
      const row = h('div', {}, h('button.number', { 'aria-label': `Breakpoint at ${file}:${line}`, title: 'Pause before this step', onclick: () => command('breakpoint', { file, line }) }, String(line)), text);
      this.starts.set(`${file}:${line}`, row);
      return row;
    });
    const box = h('div.source', { tabindex: 0, role: 'group', 'aria-label': `Source of ${file}` }, rows);
    // The file may hold other flows too.
    queueMicrotask(() => !box.scrollTop && (box.scrollTop = rows[Math.min(...starts) - 1].offsetTop - 60));
    return section([file, h('span.aside', {}, 'Click a number for a breakpoint')], box);
  }
}
