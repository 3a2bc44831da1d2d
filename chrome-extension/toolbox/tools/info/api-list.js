import { defineTool, runInTab, say, warningNotes } from '../../panel/kit.js';

defineTool({
  id: 'api-list',
  name: ['API list', 'API 列表'],
  about: ['The endpoints that this page has called', '此页面调用过的接口'],
  async open(view) {
    const { data, warnings } = await runInTab('netlog', { limit: 300 });
    const endpoints = Map.groupBy(/** @type {ApiCall[]} */ (data.items), ({ method, url }) => {
      const { origin = '', pathname = url } = URL.parse(url) ?? {};
      return `${method} ${origin === location.origin ? '' : origin}${pathname.replace(/\/(\d+|[\da-f-]{24,})(?=\/|$)/gi, '/:id')}`;
    });
    view.show(...warningNotes(warnings), view.facts(say('Endpoints', '接口'), Array.from(endpoints, ([endpoint, calls]) => (
      [endpoint, `×${calls.length} · ${Array.from(new Set(calls.map(({ status, error }) => error ?? status ?? '…'))).join(', ')}`])),
    say('No API calls since the page loaded.', '页面加载以来没有 API 调用。')));
  },
});
