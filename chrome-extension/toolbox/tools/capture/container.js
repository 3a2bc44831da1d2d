import { beginLook, centreOf, cssPath, defineTool, flatContains, make, makeNote, nextFrame, PageChanges, pageElements, say, scrollingContainer, takePicture, warningNotes } from '../../panel/kit.js';

const TALLEST_STITCH_PX = 16384;

/**
 * Sticky parts go back to their place in the flow. Fixed ones show at the end of the picture that they are nearer to.
 * @param {Element} container
 * @param {PageChanges} changes
 * @param {{first: boolean, last: boolean}} slice
 */
function settlePinnedParts(container, changes, { first, last }) {
  beginLook(true);
  const middle = centreOf(container.getBoundingClientRect()).y;
  for (const element of pageElements('*').filter((each) => !flatContains(each, container))) {
    const { position } = getComputedStyle(element);
    if (position === 'sticky' && flatContains(container, element)) changes.style(element, { position: 'relative', top: 'auto', bottom: 'auto' });
    else if (/fixed|sticky/.test(position) && !(centreOf(element.getBoundingClientRect()).y < middle ? first : last)) changes.style(element, { opacity: '0', 'transition-property': 'none' });
  }
}

/** @param {Element} container */
async function stitchContainer(container) {
  const { scrollTop: began, clientHeight, clientWidth, clientLeft, clientTop } = container;
  const height = Math.min(container.scrollHeight, Math.floor(TALLEST_STITCH_PX / devicePixelRatio));
  const target = { selector: cssPath(container) };
  const canvas = make('canvas', {});
  const changes = new PageChanges();
  const warnings = new Set(height < container.scrollHeight ? [say(`The picture has the first ${height} px.`, `图片只包含前 ${height} 像素。`)] : []);
  /** @param {number} top */
  const scrollTo = (top) => container.scrollTo({ top, behavior: 'instant' });
  try {
    // A reversed column, as in a chat, scrolls from a negative offset up to 0.
    scrollTo(-container.scrollHeight);
    const origin = container.scrollTop;
    for (let top = 0, scale = 0; top < height; top += clientHeight) {
      changes.undo();
      changes.style(container, { 'scroll-snap-type': 'none' });
      scrollTo(origin + top);
      await nextFrame();
      settlePinnedParts(container, changes, { first: top === 0, last: top + clientHeight >= height });
      const picture = await takePicture(target);
      for (const warning of picture.warnings) warnings.add(warning);
      if (!scale) {
        scale = picture.bitmap.width / Math.ceil(container.getBoundingClientRect().width - 0.01);
        Object.assign(canvas, { width: Math.round(clientWidth * scale), height: Math.round(height * scale) });
      }
      // The last slice overlaps the one before, which may hold a fixed part that must stay.
      const offset = container.scrollTop - origin;
      const skipped = offset < clientHeight ? Math.max(0, Math.min(top - offset, clientHeight / 2)) : 0;
      const [x, y, w, h] = [clientLeft, clientTop + skipped, clientWidth, clientHeight - skipped].map((length) => Math.round(length * scale));
      canvas.getContext('2d')?.drawImage(picture.bitmap, x, y, w, h, 0, Math.round((offset + skipped) * scale), w, h);
    }
  } finally {
    changes.undo();
    scrollTo(began);
  }
  return { canvas, warnings: Array.from(warnings) };
}

defineTool({
  id: 'container',
  name: ['Scrolling container screenshot', '滚动容器截图'],
  about: ['All of a pane that scrolls, with pinned parts once', '截取滚动区域的全部内容，固定部分只出现一次'],
  open: (view) => view.pick(async (element) => {
    const container = scrollingContainer(element);
    if (!container?.clientHeight) return view.show(makeNote(say('Nothing around that scrolls by itself. Try the full-page screenshot.', '所选位置没有独立的滚动区域，请使用整页截图。'), 'warn'));
    const { canvas, warnings } = await flowctlToolbox.without(() => stitchContainer(container));
    return view.show(...warningNotes(warnings), view.picture(canvas, 'container.png'));
  }),
});
