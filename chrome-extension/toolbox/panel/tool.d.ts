// What a module of tools/ gives to defineTool.

/** English, then Chinese. */
type Wording = [string, string];

interface Tool {
  id: string;
  name: Wording;
  about: Wording;
  /** It needs `flowctl serve` or `flowctl mcp`, so `flowctl record` does not offer it. */
  ownOnly?: boolean;
  /** A tool has either a view of its own, which this fills, */
  open?(view: ToolView): unknown;
  /** or a switch, which calls this and may show what it returns. */
  apply?(changes: PageChanges): string | void;
}
