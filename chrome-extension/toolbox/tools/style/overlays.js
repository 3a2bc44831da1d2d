import { defineTool, flatContains, isVisible, matchesCss, pageElements, say } from '../../panel/kit.js';

defineTool({
  id: 'overlays',
  name: ['Remove fixed overlays', '移除固定浮层'],
  about: ['Banners, backdrops and floating bars', '横幅、遮罩和悬浮条'],
  apply(changes) {
    const shown = pageElements('*').filter(isVisible);
    // Some apps are one fixed element from edge to edge.
    /** @param {Element} element */
    const isTheApp = (element) => element === document.body || shown.every((other) => flatContains(element, other) || flatContains(other, element)) || element.querySelector('main');
    const modals = shown.filter((element) => element instanceof HTMLDialogElement).filter((dialog) => dialog.matches(':modal'));
    const fixed = shown.filter((element) => getComputedStyle(element).position === 'fixed' && !matchesCss(element, ':modal') && !isTheApp(element));
    for (const element of fixed) changes.style(element, { display: 'none' });
    // A modal dialog that is only hidden leaves the page inert.
    for (const dialog of modals) {
      dialog.close();
      changes.onUndo(() => dialog.isConnected && !dialog.open && dialog.showModal());
    }
    return say(`Removed: ${fixed.length + modals.length}`, `已移除 ${fixed.length + modals.length} 个`);
  },
});
