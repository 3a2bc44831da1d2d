import { defineTool } from '../../panel/kit.js';

defineTool({
  id: 'outline',
  name: ['Outline elements', '显示元素轮廓'],
  about: ['See every box of the layout', '显示布局中的每个盒子'],
  apply(changes) {
    changes.sheet(`* { outline: 1px solid #6d64f577 !important; outline-offset: -1px !important }
      a, button, input, select, textarea { outline-color: #e11d48 !important }
      img, svg, video, canvas, iframe { outline-color: #059669 !important }`);
  },
});
