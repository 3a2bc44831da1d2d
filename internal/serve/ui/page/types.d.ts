// What state.go sends.

type UITest = { id: number; name: string; file: string; tags?: string[]; status: string; ms?: number; headline?: string; doubted?: boolean; revision: number };
type UIPause = { id: number; test: number; step: string; file: string; line: number; failed: boolean; vars: Record<string, string> };

interface UIState {
  revision: number;
  tests: UITest[];
  whole: boolean;
  problems: { file: string; text: string }[];
  trouble: string;
  activity: string;
  running: boolean;
  watch: boolean;
  pauseOnFailure: boolean;
  breakpoints: { file: string; line: number }[];
  paused: UIPause | null;
}

interface UIDetail {
  steps: ViewStep[];
  reason: string;
  sources: { file: string; lines: string[]; starts: number[] }[];
  relocatable: number[];
  repaintable: number[];
  pausedText: string;
  tried: string[];
}
