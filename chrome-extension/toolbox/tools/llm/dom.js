import { CONDENSED, condenseElement, defineTool, makeNote, say } from '../../panel/kit.js';

defineTool({
  id: 'dom',
  name: ['Copy the condensed DOM', '复制精简 DOM'],
  about: ['The page in few tokens, redacted', '用少量 token 描述页面，已脱敏'],
  open(view) {
    /** @param {Element} element */
    const show = (element) => {
      const { nodes, chars, truncated, content } = condenseElement(element, CONDENSED);
      view.show(truncated && makeNote(say('It was cut. Pick a part of the page to see all of that.', '内容已截断，可选取页面的一部分查看完整内容。'), 'warn'),
        view.text(say(`${nodes} elements · ${chars} characters`, `${nodes} 个元素 · ${chars} 个字符`), content));
    };
    show(document.body);
    return view.pick(show, false);
  },
});
