import { defineTool, make, takePicture, warningNotes } from '../../panel/kit.js';

defineTool({
  id: 'full-page',
  name: ['Full-page screenshot', '整页截图'],
  about: ['The whole document as one picture', '把整个文档截成一张图片'],
  async open(view) {
    const { bitmap, warnings } = await flowctlToolbox.without(() => takePicture());
    const canvas = make('canvas', { width: bitmap.width, height: bitmap.height });
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
    view.show(...warningNotes(warnings), view.picture(canvas, 'page.png'));
  },
});
