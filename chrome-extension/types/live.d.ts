// The shapes of the live commands, whichever way a page is watched.

/** A console line or an error. */
interface LogEntry {
  /** Milliseconds since the epoch. */
  ts: number;
  kind: 'console' | 'exception' | 'rejection' | 'resource' | 'csp';
  level: string;
  text: string;
  /** URL, line and column. */
  at?: string;
  stack?: string[];
  /** The address of the earlier page that it is from. */
  page?: string;
  /** flowctl wrote it, for a step. */
  trace?: boolean;
}

/** A request that a page's script made. */
interface ApiCall {
  ts: number;
  type: string;
  method: string;
  url: string;
  status?: number;
  ms?: number;
  error?: string;
  requestHeaders: Record<string, string>;
  requestBody?: string;
  /** Why `requestBody` is not all that was sent. */
  requestNote?: string;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
  responseNote?: string;
}

/** One element of a snapshot. */
interface SnapshotEntry {
  bid: number;
  line: string;
  inView: boolean;
  /** It is a frame that has been asked to load. */
  frame?: boolean;
}

/** What a call changed in a document. */
interface Changes {
  appeared: string[];
  went: string[];
  nextBid: number;
}
