// What the recorder's page scripts and its part of the worker say to each other.

/** A step's keys. `password` stands for the text of a password field, which never leaves its page. */
interface RecordedStep {
  do?: string;
  target?: Locator;
  password?: true;
  [key: string]: any;
}

interface RecordingView {
  mode: 'recording' | 'paused' | 'asserting' | 'stopped';
  steps: number;
  atTop?: boolean;
  /** The flow so far, where the bar offers to copy and save it. */
  yaml?: string;
}

interface RecordingMessage {
  /** A known id rewrites that step, or without `step` withdraws it. */
  id?: string;
  step?: RecordedStep;
  /** The step is a click that typing into the same field makes needless. */
  onlyFocuses?: boolean;
  /** The step is a click on blank space, which counts only if the page answers it. */
  idle?: boolean;
  /** A text field had the focus before the step. */
  leavesField?: boolean;
  /** The page has answered the idle click with this id. */
  answered?: boolean;
  /** A button of the bar. */
  control?: string;
  /** The page itself is moving through the tab's history. */
  traverses?: boolean;
}
