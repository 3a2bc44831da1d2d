import { defineTool, probePage, say } from '../../panel/kit.js';

const MARKUP = {
  'Ant Design': '[class^="ant-"]', 'Element UI': '.el-button, .el-input, .el-menu', 'Material UI': '[class*="Mui"][class*="-root"]', Vuetify: '.v-application',
  'Radix UI': '[id^="radix-"], [data-radix-collection-item]', Bootstrap: 'link[href*="bootstrap"], [data-bs-toggle]', 'styled-components': 'style[data-styled]',
  Emotion: 'style[data-emotion]', Vite: 'script[src*="/@vite/"]', Astro: 'astro-island', Gatsby: '#___gatsby', WordPress: 'link[href*="/wp-content/"]',
};

defineTool({
  id: 'stack',
  name: ['Technology stack', '技术栈'],
  about: ['Frameworks, UI kits and build tools, with versions', '框架、UI 组件库和构建工具及其版本'],
  async open(view) {
    /** @type {[string, string][]} */
    const found = await probePage('libraries');
    for (const [name, selector] of Object.entries(MARKUP)) if (document.querySelector(selector)) found.push([name, '']);
    if (getComputedStyle(document.body).getPropertyValue('--tw-ring-offset-width')) found.push(['Tailwind CSS', '']);
    const generator = document.querySelector('meta[name=generator]')?.getAttribute('content');
    if (generator) found.push([say('Generator', '生成器'), generator]);
    view.show(view.facts(say('Found', '已识别'), found.map(([name, version]) => [name, version || '✓']), say('No known library has left a mark.', '未发现已知的库。')));
  },
});
