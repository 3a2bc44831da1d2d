import { defineTool, makeNote, navigationTiming, pageElements, parentOrHost, runInTab, say, warningNotes } from '../../panel/kit.js';

defineTool({
  id: 'health',
  name: ['Page health', '页面健康'],
  about: ['Errors, load timings and DOM size', '错误、加载耗时和 DOM 规模'],
  async open(view) {
    const elements = pageElements('*');
    const depths = new Map();
    for (const element of elements) depths.set(element, (depths.get(parentOrHost(element)) ?? 0) + 1);
    const timing = navigationTiming();
    const resources = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource'));
    /** @param {number | undefined} time */
    const ms = (time) => (time ? `${Math.round(time)} ms` : '–');
    const { data, warnings } = await runInTab('plog', { levels: 'error', limit: 20 });
    const errors = data.counts.error ?? 0;
    view.show(
      errors ? makeNote(say(`Errors since the page loaded: ${errors}`, `页面加载以来有 ${errors} 个错误`), 'bad') : makeNote(say('No errors', '没有错误'), 'good'),
      ...warningNotes(warnings),
      view.facts(say('Latest errors', '最近的错误'), data.items.map((/** @type {LogEntry} */ { text, at, kind }) => [text, at ?? kind])),
      view.facts(say('Timings and size', '耗时与规模'), [
        [say('First byte', '首字节'), ms(timing?.responseStart)],
        [say('First contentful paint', '首次内容绘制'), ms(performance.getEntriesByName('first-contentful-paint')[0]?.startTime)],
        ['DOMContentLoaded', ms(timing?.domContentLoadedEventEnd)],
        [say('Load', '加载完成'), ms(timing?.loadEventEnd)],
        [say('Resources', '资源'), `${resources.length} · ${Math.round(resources.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000)} kB`],
        [say('Elements', '元素数'), elements.length],
        [say('Deepest nesting', '最大嵌套深度'), depths.values().reduce((a, b) => Math.max(a, b), 0)],
      ]));
  },
});
