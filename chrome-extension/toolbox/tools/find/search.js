import { beginLook, defineTool, makeButton, makeField, makeNote, makeRow, normalise, pageElements, probePage, say, shorten } from '../../panel/kit.js';

/** @returns {[string, string][]} Every place where the document keeps data, with what is there. */
function storedData() {
  /** @type {(place: string, read: () => [string, string][]) => [string, string][]} A sandboxed page has no storage. */
  const named = (place, read) => {
    try {
      return read().map(([key, value]) => [`${place} ${key}`, value]);
    } catch {
      return [];
    }
  };
  return [
    ...named('localStorage', () => Object.entries(localStorage)),
    ...named('sessionStorage', () => Object.entries(sessionStorage)),
    ...named('cookie', () => document.cookie.split('; ').map((pair) => [pair.split('=')[0], pair.slice(pair.indexOf('=') + 1)])),
    ...named('script', () => pageElements('script:not([src])').map((script, i) => [script.id ? `#${script.id}` : String(i + 1), script.textContent])),
    ...named('meta', () => pageElements('meta[content]').map((meta) => [meta.getAttribute('name') ?? meta.getAttribute('property') ?? '', meta.getAttribute('content') ?? ''])),
    ...named('input', () => pageElements('input[type=hidden]').map((input) => [input.getAttribute('name') ?? '', input.getAttribute('value') ?? ''])),
    ...pageElements('*').flatMap((element) => named(element.localName, () => (
      element.getAttributeNames().filter((name) => name.startsWith('data-')).map((name) => [name, element.getAttribute(name) ?? ''])))),
  ];
}

defineTool({
  id: 'search',
  name: ['Search page data', '搜索页面数据'],
  about: ['Variables, embedded JSON, storage, cookies and attributes', '变量、内嵌 JSON、存储、Cookie 和属性'],
  open(view) {
    const MOST = 100;
    /** @param {string} typed */
    const search = async (typed) => {
      const wanted = typed.trim().toLowerCase();
      if (!wanted) return;
      beginLook(true);
      const stored = storedData().filter(([place, value]) => `${place.slice(place.indexOf(' '))} ${value}`.toLowerCase().includes(wanted));
      const { hits, cut } = await probePage('variables', wanted);
      const lines = [...hits, ...stored].slice(0, MOST).map(([place, value]) => {
        const from = Math.max(0, String(value).toLowerCase().indexOf(wanted) - 40);
        return `${place}\n  ${from ? '…' : ''}${shorten(normalise(String(value).slice(from, from + 1000)), 160)}`;
      });
      view.show(
        (cut || hits.length + stored.length > MOST) && makeNote(say('The search stopped early. There may be more.', '搜索提前结束，可能还有更多结果。'), 'warn'),
        // The values are shown as they are, so they stay out of the history.
        lines.length ? view.text(say(`Matches: ${lines.length}`, `${lines.length} 处匹配`), lines.join('\n'), { keep: false }) : makeNote(say('Nothing matches.', '没有匹配项。')));
    };
    const { field, text } = makeField('input', say('A key or a value', '键或值'), { submit: search });
    view.offer(makeRow(field, makeButton(say('Search', '搜索'), () => search(text()), 'action primary')));
    field.focus();
  },
});
