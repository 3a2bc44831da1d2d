import { allRoots } from '../../../page/tree.js';
import { defineTool } from '../../panel/registry.js';

defineTool({
  id: 'animations',
  name: ['Stop animations', '停止动画'],
  about: ['Finish transitions and pause what loops', '结束过渡效果，暂停循环动画'],
  apply(changes) {
    for (const animation of allRoots().flatMap((root) => root.getAnimations())) {
      if (animation.playState !== 'running' || !animation.playbackRate) continue;
      if (animation.effect?.getComputedTiming().endTime === Infinity) {
        animation.pause();
        changes.onUndo(() => animation.play());
      } else {
        animation.finish();
      }
    }
    changes.sheet('*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important; scroll-behavior: auto !important }');
  },
});
