// A trace's DOM snapshots, as the page writes them and a report reads them. docs/protocol.md describes the format.

/** A tag, its attributes as names and values in turn, its children, and what else it shows. A child is text, or the number of a part. */
type Part = [tag: string, attributes: string[], children: (string | number)[], shown?: Shown];

interface Shown {
  value?: string;
  checked?: boolean;
  mixed?: boolean;
  selected?: number[];
  src?: string;
  size?: string[];
  scroll?: number[];
  /** The id of the frame that it holds. */
  frame?: string;
  layer?: 'modal' | 'popover';
  /** A custom element with no definition. */
  undefined?: boolean;
  /** Any of hover, focus, focus-visible and target, with spaces between. */
  roles?: string;
}

interface DocumentSnapshot {
  root: number;
  url: string;
  base: string;
  width: number;
  height: number;
  x: number;
  y: number;
  quirks: boolean;
  dark: boolean;
  scrollbars: boolean;
  /** It had too many elements, or too deep. */
  cut: boolean;
}

interface Snapshot {
  top: string;
  frames: Record<string, DocumentSnapshot>;
  pointer?: { x: number; y: number };
}

/** What one step adds to its user's snapshots. `parts` holds those that no earlier step has brought. */
interface StepSnapshots {
  store: string;
  testid: string;
  parts: Record<number, Part>;
  before?: Snapshot;
  after?: Snapshot;
  /** Why there is none, or what they lack. */
  note?: string;
}

/** The locator engine in one rebuilt document. `best` is what an action would choose from. */
interface Locators {
  format(locator: Locator): string;
  find(locator: Locator, testid: string): { matches: Element[]; best: Element[] };
  pick(under: Element, testid: string): { element: Element; locator: Locator };
}
