// The six groups, and the tools that tools/ defines for them.

/** @type {{id: string, name: Wording, tools: string[]}[]} */
export const TOOL_GROUPS = [
  { id: 'info', name: ['Info', '信息'], tools: ['stack', 'environment', 'health', 'api-list', 'third-party'] },
  { id: 'find', name: ['Find', '查找'], tools: ['picker', 'component', 'table', 'search', 'shadow', 'covers'] },
  { id: 'style', name: ['Style', '样式'], tools: ['hide', 'overlays', 'scrolling', 'animations', 'limits', 'passwords', 'selection', 'outline', 'flash'] },
  { id: 'llm', name: ['To an LLM', '发给 LLM'], tools: ['dom', 'redact', 'ask', 'store-context', 'store-element', 'mark', 'accessibility'] },
  { id: 'build', name: ['Build', '构建'], tools: ['record', 'run-flow', 'playwright', 'userscript', 'scraper', 'forms'] },
  { id: 'capture', name: ['Capture', '捕获'], tools: ['qr', 'full-page', 'container', 'api-calls'] },
];

/** @type {Map<string, Tool>} */
export const TOOLS = new Map();

/** @param {Tool} tool */
export function defineTool(tool) {
  TOOLS.set(tool.id, tool);
}
