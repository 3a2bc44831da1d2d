import { defineTool, stopAnimations } from '../../panel/kit.js';

defineTool({
  id: 'animations',
  name: ['Stop animations', '停止动画'],
  about: ['Finish transitions and pause what loops', '结束过渡效果，暂停循环动画'],
  apply(changes) {
    stopAnimations((paused) => changes.onUndo(() => paused.play()));
    changes.sheet('*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important; scroll-behavior: auto !important }');
  },
});
