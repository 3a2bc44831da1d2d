import { componentOf, defineTool, flatClosest, say } from '../../panel/kit.js';

defineTool({
  id: 'component',
  name: ['Component name', '组件名称'],
  about: ['The React, Vue or web component behind an element', '元素所属的 React、Vue 或 Web 组件'],
  open: (view) => view.pick(async (element) => {
    const custom = flatClosest(element, ({ localName }) => localName.includes('-'));
    const { framework, components, props } = await componentOf(element);
    view.show(
      components.length > 0 && view.facts(String(framework), [
        [say('Component', '组件'), components[0]], [say('Path', '层级'), components.slice(0, 12).reverse().join(' › ')], ['Props', props.join(', ') || '–'],
      ]),
      view.facts(say('Custom element', '自定义元素'), custom ? [[say('Component', '组件'), `<${custom.localName}>`]] : [],
        components.length ? '' : say('No component owns this element.', '此元素不属于任何组件。')));
  }),
});
