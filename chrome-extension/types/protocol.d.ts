// The shapes that the runner, the worker and the page scripts exchange. See docs/protocol.md.

interface Point {
  x: number;
  y: number;
}

interface Locator {
  role?: string;
  name?: string;
  name_matches?: string;
  state?: Record<string, boolean | number | string>;
  alt?: string;
  title?: string;
  label?: string;
  placeholder?: string;
  testid?: string;
  text?: string;
  selector?: string;
  xpath?: string;
  within?: Locator;
  has?: Locator;
  has_not?: Locator;
  frame?: Locator[];
  nth?: number;
  x?: number;
  y?: number;
  exact?: boolean;
  bid?: number;
  /** Internal: the element that has focus. */
  focused?: boolean;
  /** Internal: the option of an open list with this value or label. */
  option?: string;
}

interface Command {
  action: string;
  args?: Record<string, any>;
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
}
