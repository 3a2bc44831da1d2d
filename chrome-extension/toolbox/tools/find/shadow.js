import { allRoots, beginLook, CONDENSED_ELEMENT, condenseElement, defineTool, make, makeNote, onTrusted, pointOut, say, treeSelectors } from '../../panel/kit.js';

defineTool({
  id: 'shadow',
  name: ['Shadow DOM explorer', 'Shadow DOM 浏览器'],
  about: ['Every shadow root, closed ones too', '所有 shadow root，包括 closed 模式'],
  open(view) {
    const MOST = 200;
    const roots = allRoots().filter((root) => root instanceof ShadowRoot);
    view.show(makeNote(say(`Shadow roots: ${roots.length}`, `共 ${roots.length} 个 shadow root`) + (roots.length > MOST ? say(`, the first ${MOST} shown`, `，显示前 ${MOST} 个`) : '')),
      ...roots.slice(0, MOST).map(({ host, mode }) => {
        const path = treeSelectors(host).join(' ⟩ ');
        const summary = make('summary', { title: path }, `${path} · ${mode}`);
        const details = make('details', '', summary);
        onTrusted(summary, 'click', () => {
          if (details.open) return;
          beginLook(true);
          summary.nextSibling?.remove();
          details.append(view.text(`<${host.localName}>`, condenseElement(host, CONDENSED_ELEMENT).content));
          pointOut(host);
        });
        return details;
      }));
  },
});
