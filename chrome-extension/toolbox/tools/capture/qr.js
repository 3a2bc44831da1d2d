import { defineTool, make, makeNote, qrModules, say } from '../../panel/kit.js';

defineTool({
  id: 'qr',
  name: ['QR code', '二维码'],
  about: ['This address for a phone, made locally', '在本地生成当前地址的二维码'],
  open(view) {
    const QUIET = 4;
    const modules = qrModules(new TextEncoder().encode(location.href));
    if (!modules) throw new Error(say('This address is too long for a QR code.', '地址过长，无法生成二维码。'));
    const side = modules.length + 2 * QUIET;
    const scale = Math.max(3, Math.floor(320 / side));
    const canvas = make('canvas', { width: side * scale, height: side * scale });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.scale(scale, scale);
    pen.fillStyle = '#fff';
    pen.fillRect(0, 0, side, side);
    pen.fillStyle = '#000';
    modules.forEach((row, y) => row.forEach((dark, x) => dark && pen.fillRect(x + QUIET, y + QUIET, 1, 1)));
    view.show(view.picture(canvas, 'qr.png'), makeNote(location.href));
  },
});
