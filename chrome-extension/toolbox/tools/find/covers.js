import { controlAround, defineTool, describeElement, flatContains, isInteractive, makeNote, say, shadowRootOf } from '../../panel/kit.js';

/**
 * @param {Point} point
 * @returns {Element[]} The topmost first.
 */
function layersAt({ x, y }) {
  /** @type {(root: Document | ShadowRoot) => Element[]} */
  const layersIn = (root) => root.elementsFromPoint(x, y).filter((each) => each.getRootNode() === root && each.localName !== 'flowctl-ui').flatMap((each) => {
    const inner = shadowRootOf(each);
    return [...(inner ? layersIn(inner) : []), each];
  });
  return layersIn(document);
}

defineTool({
  id: 'covers',
  name: ['What covers this element', '谁挡住了这个元素'],
  about: ['The layers at a point, from the top down', '自上而下列出某一点上的图层'],
  open: (view) => view.pick((_, point) => {
    const layers = layersAt(point);
    // What lies under its own descendant is not covered by it.
    const leaves = layers.filter((layer) => !layers.some((other) => other !== layer && flatContains(layer, other)));
    const covered = leaves.slice(1).find((layer) => isInteractive(controlAround(layer))) ?? leaves[1];
    const [above, below] = [describeElement(layers[0], false), covered && describeElement(covered)];
    view.show(
      covered ? makeNote(say(`${above} covers ${below}`, `${above} 挡住了 ${below}`), 'warn') : makeNote(say(`Nothing covers ${above}`, `没有元素挡住 ${above}`), 'good'),
      view.facts(say('Layers', '图层'), layers.map((layer) => {
        const { position, zIndex, opacity } = getComputedStyle(layer);
        return [describeElement(layer, false), `${position} · z-index ${zIndex}${opacity === '1' ? '' : ` · opacity ${opacity}`}`];
      })));
  }),
});
