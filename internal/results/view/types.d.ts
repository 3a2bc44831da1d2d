// The steps that steps.go gives a page.

interface ViewStep {
  id: string;
  do: string;
  params: string;
  ok: boolean;
  ms: number;
  url: string;
  line: number;
  depth: number;
  parent?: boolean;
  phase?: string;
  skipped?: boolean;
  error?: string;
  warnings?: string[];
  doubts?: string[];
  attachments?: string[];
  source?: { file: string; lines?: string[] };
  evidence?: ViewEvidence;
  trace?: ViewTrace;
  /** These numbers are those of files. */
  pictures: Record<string, number>;
  snapshots?: number;
  resources?: { urls: string[]; type: string; file: number }[];
}

type ViewEvidence = Partial<Record<'notes' | 'dialogs' | 'log' | 'console' | 'requests', string[]>> & { dom?: string; near_misses?: { element: string; locator: string }[] };

interface ViewTrace {
  picture_ms?: number;
  console?: { level: string; text: string }[];
  requests?: ViewRequest[];
  messages?: { url?: string; way: string; text: string }[];
  saved?: Record<string, string>;
  omitted?: number;
}

type ViewRequest = { method: string; url: string; type?: string; status?: number; error?: string; ms?: number; bytes?: number; sent?: ViewMessage; received?: ViewMessage };
type ViewMessage = { headers: Record<string, string>; body?: string };
type ViewAttempt = { ok: boolean; ms: number; reason?: string; steps: ViewStep[] };

/** What `h` takes as content. */
type Child = Node | string | number | boolean | null | undefined | Child[];

/** From view.go. It gives a window `flowctlLocators`. */
declare function addLocators(view: Window): void;
declare const trustedTypes: { createPolicy(name: string, rules: { createHTML(text: string): string }): { createHTML(text: string): string } };
