// What the runner sends for a route. See docs/protocol.md.

type Header = { name: string; value: string };
type Mock = { status: number; headers: Header[] | null; base64?: string };
type Recorded = { method: string; url: string; body?: string; response: Mock };
/** A part of a mock's body. */
type Chunk = { bytes: number; delay_ms?: number };
type SocketAnswer = { on?: string; send: string };

interface OwnArgs {
  abandon_gates: {};
  route: Pick<FlowArgs['route'], 'url' | 'method' | 'times' | 'delay_ms' | 'gate' | 'remove' | 'abort'> & {
    response?: Mock;
    chunks?: Chunk[];
    har?: Recorded[];
    /** `merge` is JSON. */
    passthrough?: { status?: number; headers?: Header[]; merge?: string };
    websocket?: SocketAnswer[];
    /** The number of the Go handler that answers. */
    handler?: number;
  };
}

/** The bodies that Go handlers are still writing, in a page's own world. */
interface LiveStreams {
  /** Notes a fetch until it is answered. */
  expect(address: string, answer: Promise<Response>): Promise<Response>;
  /** Whether a fetch of the address is waiting, and so will take the body. */
  claim(id: number, url: string): boolean;
  take(id: number, signal?: AbortSignal | null): ReadableStream | undefined;
  push(id: number, base64: string, last: boolean): void;
  fail(id: number): void;
  ended(id: number): Promise<unknown> | undefined;
}
