import { defineTool, say } from '../../panel/kit.js';

defineTool({
  id: 'third-party',
  name: ['Third-party scripts', '第三方脚本'],
  about: ['Scripts from other hosts, by host', '按主机列出来自其他站点的脚本'],
  open(view) {
    const loaded = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource')).filter(({ initiatorType }) => initiatorType === 'script');
    const addresses = new Set([...Array.from(document.scripts, ({ src }) => src), ...loaded.map(({ name }) => name)]);
    const own = `.${location.hostname.replace(/^www\./, '')}`;
    const foreign = Array.from(addresses).flatMap((address) => URL.parse(address) ?? []).filter(({ hostname }) => hostname && !`.${hostname}`.endsWith(own));
    view.show(view.facts(say(`Scripts: ${foreign.length}`, `${foreign.length} 个脚本`), Array.from(Map.groupBy(foreign, ({ host }) => host), ([host, urls]) => (
      [host, urls.map(({ pathname }) => pathname).join('\n')])), say('Every script comes from this site.', '所有脚本都来自本站。')));
  },
});
