// Pictures, and the ways to compare those of a screenshot expectation.

/** The pictures end the file, so a large report is in use before they have all been read. */
async function pictureURL(number) {
  const block = () => document.getElementById(`picture-${number}`);
  while (document.readyState === 'loading' && !block()?.nextSibling) await new Promise((resolve) => setTimeout(resolve, 50));
  const text = block()?.textContent ?? '';
  return /^\d+$/.test(text) ? pictureURL(text) : text;
}

function picture(number, alt) {
  const image = h('img', { alt, loading: 'lazy', decoding: 'async' });
  pictureURL(number).then((url) => {
    if (url) image.src = url;
    else image.replaceWith(h('span.empty', {}, 'The picture’s file was gone when this report was written.'));
  });
  return image;
}

function zoomable(number, alt) {
  return h('button.zoom', { title: 'Enlarge', onclick: () => showDialog('lightbox', alt, picture(number, alt)) }, picture(number, alt));
}

function slider(expected, actual) {
  const oninput = (event) => stack.style.setProperty('--split', `${event.target.value}%`);
  const stack = h('div.stack', {}, picture(actual, 'Actual'), h('div.over', {}, picture(expected, 'Expected')),
    h('input', { type: 'range', step: 0.5, 'aria-label': 'Share of the expected picture', oninput }));
  return h('div.slider', {}, h('p.aside', {}, h('span', {}, 'Expected'), h('span', {}, 'Actual')), stack);
}

function visualDiff({ expected, actual, diff }) {
  const named = Object.entries({ Expected: expected, Actual: actual, Difference: diff }).filter(([, number]) => number);
  const views = named.map(([name, number]) => [name, () => zoomable(number, name)]);
  if (expected && actual) {
    const figures = () => named.map(([name, number]) => h('figure', {}, zoomable(number, name), h('figcaption', {}, name)));
    views.unshift(['Side by side', () => h('div.side-by-side', {}, figures())], ['Slider', () => slider(expected, actual)]);
  }
  const view = h('div.visual');
  return section('Visual difference', choices('View', views.map(([name]) => name), 0, (i) => fill(view, views[i][1]())), view);
}

/** The step's own picture, or else the next one that the trace has, saying so. */
function pageAt(steps, index) {
  const step = steps[index];
  const frame = (number, caption) => h('figure.page', {},
    h('div.address', { title: step.url }, step.url), zoomable(number, `The page at step ${step.id}`), h('figcaption', {}, caption));
  if (step.pictures.shot) return frame(step.pictures.shot, step.ok ? 'The step’s screenshot' : 'The page when the step failed');
  if (step.pictures.trace) {
    const late = step.trace.picture_ms ?? 0;
    if (late < 0) return frame(step.pictures.trace, `On screen when the step ended, drawn ${duration(-late)} before`);
    const next = steps.slice(index + 1).find((other) => !other.parent && !other.skipped);
    const overlap = next && next.do !== 'expect' && next.do !== 'wait' ? `. Step ${next.id} had begun, and its effect may show` : '';
    return frame(step.pictures.trace, `Drawn ${duration(late)} after the step ended${overlap}`);
  }
  const later = step.trace && steps.slice(index + 1).find((other) => !other.parent && (other.pictures.trace || other.pictures.shot));
  if (later?.url === step.url) {
    const figure = frame(later.pictures.trace ?? later.pictures.shot, `This step has no picture of its own. This is the page after ${later.id}.`);
    figure.classList.add('borrowed');
    return figure;
  }
  return step.url && h('figure.page', {}, h('div.address', { title: step.url }, step.url), step.trace && h('p.empty', {}, 'No picture was drawn for this step.'));
}
