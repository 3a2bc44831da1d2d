import { defineTool, pageIdentity, say } from '../../panel/kit.js';

defineTool({
  id: 'mark',
  name: ['Hand this page to an agent', '把页面交给智能体'],
  about: ['The page’s mark, in a prompt for an MCP client', '复制页面标记及给 MCP 客户端的提示词'],
  ownOnly: true,
  async open(view) {
    const mark = await flowctlToolbox.ask('mark');
    const url = JSON.stringify(pageIdentity().url);
    view.show(view.text(say('Prompt', '提示词'), say(
      `Use the flowctl MCP server on my open tab, now at ${url}. Pass page: "${mark}" to each tool; that mark stays valid across navigations. Look with page_snapshot first, then act with page_call.\n\nThe task: `,
      `请通过 flowctl MCP 服务器操作我已打开的标签页，当前地址为 ${url}。调用每个工具时传入 page: "${mark}"，该标记在页面跳转后依然有效。先用 page_snapshot 查看，再用 page_call 操作。\n\n任务：`)),
    view.text(say('Mark', '标记'), mark, { keep: false }));
  },
});
