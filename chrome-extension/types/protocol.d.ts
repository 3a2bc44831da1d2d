// The shapes that the runner, the worker and the page scripts exchange. See docs/protocol.md.

interface Point {
  x: number;
  y: number;
}

interface Locator {
  /** Internal: the element that has focus. */
  focused?: boolean;
  /** Internal: the option of an open list with this value or label. */
  option?: string;
  /** Internal: the one match that a pass of a for_each is about. */
  pin?: { id: string; index: number; text: string; count: number; twins: boolean };
  /** Its within is a block's, whose own text a bare text finds too. */
  in_block?: boolean;
}

interface Emulation {
  scale?: number;
  mobile?: boolean;
  touch?: boolean;
}

type TabName = FlowArgs['tab_activate'];
type NavArgs = Pick<FlowArgs['nav'], 'wait_until'> & { navigated?: Navigated; departure?: { moves: number; refusals: number; began: number } };
type Claims = { claims: Omit<Claim, 'negative'>[]; hold_ms?: number; as_expect?: boolean; axe?: string };

/** The commands that no flow has, and those whose keys the runner or the browser's pipe changes. */
interface OwnArgs {
  await_document: { condition?: boolean };
  await_downloads: { negated?: boolean };
  clipboard_clear: {};
  clock: Omit<FlowArgs['clock'], 'set'> & { set_ms?: number };
  condition: Claims;
  configure: { testid_attribute?: string; faults?: string[]; console?: boolean; requests?: boolean; trace?: boolean; history?: boolean };
  cookies: FlowArgs['cookies'] & { all?: Cookie[] };
  drain: { urls?: string[] };
  effects: {};
  effects_mark: {};
  emulate: Emulation;
  evidence: {};
  expect: Claims;
  flush: {};
  init_script: { code: string };
  jar_get: { url: string };
  jar_set: { cookies: (FlowArgs['cookies'] & { url: string })[] };
  lasting: {};
  pin: { id: string; allow_empty: boolean; max: number };
  query: { what: 'count' | 'visible' | 'texts' | 'table' };
  read: FlowArgs['read'] & { css?: string };
  record_read: { revision?: number };
  record_start: {};
  requests: { filter: import('../worker/request-checks.js').WantedRequest };
  screenshot: FlowArgs['screenshot'] & { steady?: boolean; mask?: Locator[] };
  state_load: { state: { origins: Record<string, unknown>; cookies: Cookie[] } };
  state_save: {};
  stress: { cpu: number; seed: number; max_delay_ms: number };
  tab_open: FlowArgs['tab_open'] & NavArgs & { targetId: string };
  trace_mark: { secret?: boolean; requests?: import('../worker/trace/happenings.js').Entry[]; saved?: Record<string, string> };
  trace_take: { marks?: number[]; reader?: string; now?: boolean; final_picture?: boolean };
  undo: {};
  watch: { flow?: boolean };
}

type Args = Omit<FlowArgs, keyof OwnArgs> & OwnArgs;
type CamelCase<S> = S extends `${infer First}_${infer Rest}` ? `${First}${Capitalize<CamelCase<Rest>>}` : S;
type Handlers = { [A in keyof Args as CamelCase<A>]: (job: Job<A>) => Promise<unknown> };
type Need = { action: string; key: string; value: string; capability: Capability };

interface Command {
  action: string;
  args?: Record<string, unknown>;
  target?: Locator;
  wait_ms: number;
  max_ms: number;
  lenient?: boolean;
  text_fallback?: boolean;
  dismiss?: Locator[];
  dialog?: { accept: boolean; text?: string };
  vars?: Record<string, unknown>;
  begins?: boolean;
  trace?: string[];
  secret?: boolean;
  /** The codes of the doubts that would fail the step. */
  fatal_doubts?: string[];
}

/** Why a pass may have checked nothing. */
interface Doubt {
  code: string;
  text: string;
  /** For server_error. */
  status?: number;
}

/** Why something cannot be done, or is not so. */
interface Problem {
  message: string;
  kind?: string;
  expected?: string;
  seen?: string;
  details?: string[];
  check?: number;
  key?: string;
  /** Waiting cannot help. */
  fatal?: boolean;
  /** The position of the failed claim among those that the page was given. */
  claim?: number;
}

/** What every call into a page carries. */
interface Call {
  /** The answer also has a snapshot, taken with these keys. */
  capture?: object;
  /** How long the page may wait before it answers. */
  waitMs: number;
  /** No call follows this one, so a failure is worth explaining. */
  last?: boolean;
  /** Look for closed shadow roots even where there were none before. */
  thorough?: boolean;
  lenient?: boolean;
  testIdAttribute: string;
  trace?: string[];
}

interface TargetCall extends Call {
  locator: Locator;
  force?: boolean;
}

/** One key of an expectation. */
interface Claim {
  key: string;
  want: any;
  negated: boolean;
  /** It could hold merely because the document is incomplete. */
  negative: boolean;
  /** In a condition, a negation needs no element to be true of. */
  mayBeAbsent?: boolean;
  /** The position of its map in the expectation. */
  check: number;
  locator?: Locator;
  /** For a that: what the page found of the element when the claims last held, as JSON. */
  facts?: string;
}
