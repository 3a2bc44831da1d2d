import { changesOf, defineTool, describeElement, flatContains, make, makeButton, makeRow, PageChanges, say } from '../../panel/kit.js';

defineTool({
  id: 'hide',
  name: ['Hide an element', '隐藏元素'],
  about: ['Pick what should go', '选取要隐藏的元素'],
  open: (view) => view.pick((element) => {
    if (flatContains(element, flowctlToolbox.host) || element === document.body) throw new Error(say('Pick something smaller than the whole page or dialog.', '请选取比整个页面或对话框更小的元素。'));
    const own = new PageChanges();
    const row = makeRow(make('b', '', describeElement(element)), makeButton(say('Show again', '恢复显示'), () => {
      own.undo();
      row.remove();
    }));
    own.style(element, { display: 'none' });
    changesOf('hide').onUndo(() => own.undo());
    view.results.append(row);
  }),
});
