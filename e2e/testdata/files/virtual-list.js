// Makes a box draw five of its rows, and move on the wheel alone.
globalThis.virtualList = (box, count, rowFor) => {
  let offset = 0;
  box.style.cssText = 'height: 150px; width: 200px; overflow: clip';
  const spacer = box.appendChild(document.createElement('div'));
  spacer.style.cssText = `height: ${count * 30}px; overflow: hidden`;
  const draw = () => spacer.replaceChildren(...[0, 1, 2, 3, 4].map((n) => {
    const row = rowFor(Math.floor(offset / 30) + n);
    row.style.height = '30px';
    return row;
  }));
  box.addEventListener('wheel', (event) => {
    if (!event.isTrusted) return;
    event.preventDefault();
    offset = Math.max(0, Math.min((count - 5) * 30, offset + event.deltaY));
    draw();
  });
  draw();
};
