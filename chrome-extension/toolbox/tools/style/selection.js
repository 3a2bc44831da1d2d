import { defineTool } from '../../panel/kit.js';

defineTool({
  id: 'selection',
  name: ['Restore selection and right click', '恢复选择与右键'],
  about: ['Select, copy and open the context menu', '允许选择、复制和打开右键菜单'],
  apply(changes) {
    changes.sheet('* { user-select: text !important }');
    changes.mute(['contextmenu', 'selectstart', 'copy', 'cut', 'dragstart']);
  },
});
