import { accessibleName, cssPath, defineTool, describeElement, flatClosest, inRenderedOrder, isDisabled, isHiddenFromAria, isVisible, make, makeButton, makeNote, matchesCss, normalise, pageElements, pointOut, redaction, say } from '../../panel/kit.js';

/** @param {Element} element */
function lacksName(element) {
  return !normalise(accessibleName(element));
}

/**
 * Judges only opaque sRGB text on an opaque sRGB ground.
 * @param {Element} element
 */
function hasLowContrast(element) {
  if (!Array.from(element.childNodes).some((node) => node instanceof Text && node.data.trim()) || isDisabled(element)) return false;
  const painted = flatClosest(element, (each) => getComputedStyle(each).backgroundColor !== 'rgba(0, 0, 0, 0)' || getComputedStyle(each).backgroundImage !== 'none');
  const { color, fontSize, fontWeight, colorScheme } = getComputedStyle(element);
  if (painted ? getComputedStyle(painted).backgroundImage !== 'none' : colorScheme.includes('dark')) return false;
  const [ink, ground] = [color, painted ? getComputedStyle(painted).backgroundColor : 'rgb(255, 255, 255)'].map((css) => (
    /^rgb\((\d+), (\d+), (\d+)\)$/.exec(css)?.slice(1).map((part) => Number(part) / 255).map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
      .reduce((sum, part, i) => sum + part * [0.2126, 0.7152, 0.0722][i], 0.05)));
  const large = parseFloat(fontSize) >= (Number(fontWeight) >= 700 ? 18.66 : 24);
  return Boolean(ink && ground && Math.max(ink / ground, ground / ink) < (large ? 3 : 4.5));
}

/** @returns {[Wording, Element[]][]} Each piece of advice, with the elements that need it. */
function accessibilityFindings() {
  const shown = inRenderedOrder(pageElements('*')).filter((element) => isVisible(element) && !isHiddenFromAria(element));
  /** @param {string} selector */
  const those = (selector) => shown.filter((element) => matchesCss(element, selector));
  const headings = those('h1, h2, h3, h4, h5, h6');
  const html = document.documentElement;
  return [
    [['Give the page a lang attribute', '为页面添加 lang 属性'], html.lang ? [] : [html]],
    [['Give the page a title', '为页面添加标题'], document.title ? [] : [html]],
    [['Give the image alt text, or alt="" if it decorates', '为图片添加 alt 文本；装饰图片用 alt=""'], those('img:not([alt], [role=none], [role=presentation])').filter(lacksName)],
    [['Give the field a label', '为输入框添加标签'], those('input, select, textarea').filter(lacksName)],
    [['Give the control a name', '为控件添加名称'], those('button, a[href], [role=button], [role=link], iframe').filter(lacksName)],
    [['Use a button, which the keyboard can reach', '改用键盘可操作的 button'], those('[onclick], [role=button]').filter((element) => /** @type {HTMLElement} */ (element).tabIndex < 0 && !element.hasAttribute('tabindex'))],
    [['Avoid a positive tabindex', '避免使用正数 tabindex'], those('[tabindex]').filter((element) => Number(element.getAttribute('tabindex')) > 0)],
    [['Do not skip a heading level', '不要跳过标题层级'], headings.filter((heading, i) => i > 0 && Number(heading.localName[1]) > Number(headings[i - 1].localName[1]) + 1)],
    [['Raise the text’s contrast to 4.5:1, or 3:1 if large', '将文字对比度提高到 4.5:1（大字号为 3:1）'], shown.filter(hasLowContrast)],
  ];
}

defineTool({
  id: 'accessibility',
  name: ['Accessibility suggestions', '无障碍建议'],
  about: ['Names, labels, headings and contrast, with a prompt to fix them', '检查名称、标签、标题和对比度，并生成修复提示词'],
  open(view) {
    const EXAMPLES = 5;
    const findings = accessibilityFindings().filter(([, elements]) => elements.length);
    if (!findings.length) return view.show(makeNote(say('These checks found nothing. They are not a full audit.', '这些检查未发现问题，但不等同于完整的审计。'), 'good'));
    const lines = findings.flatMap(([advice, elements]) => [`${say(...advice)} (${elements.length})`, ...elements.slice(0, EXAMPLES).map((element) => `  ${cssPath(element)}`)]);
    const request = say(`Suggest fixes for these accessibility problems of ${location.href}`, `请为 ${location.href} 的以下无障碍问题提出修复建议`);
    return view.show(...findings.map(([advice, elements]) => {
      let next = 0;
      const example = make('small', '', `×${elements.length} · ${describeElement(elements[0], false)}`);
      return makeButton(make('span', '', make('b', '', say(...advice)), example), () => pointOut(elements[next++ % elements.length]), 'entry');
    }), view.text(say('Prompt', '提示词'), redaction.personal([request, '', ...lines].join('\n'))));
  },
});
