// What the runner sends for a route. See docs/protocol.md.

type Mock = { status: number; headers: { name: string; value: string }[] | null; base64?: string };
type Recorded = { method: string; url: string; body?: string; response: Mock };

interface OwnArgs {
  route: Pick<FlowArgs['route'], 'url' | 'method' | 'times' | 'delay_ms' | 'remove' | 'abort'> & { response?: Mock; har?: Recorded[] };
}
