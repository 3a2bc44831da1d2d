// The shapes that the toolbox's launcher, panel, tools and worker share. See docs/toolbox.md.

interface ToolboxPreferences {
  /** Empty follows the browser. */
  language: '' | 'en' | 'zh';
  /** Modifiers and a KeyboardEvent code, such as Alt+Shift+KeyF. */
  shortcut: string;
  /** Where the button is, as shares of the viewport. */
  place: Point;
}

/** See toolbox/launcher.js. */
interface ToolboxLauncher {
  host: HTMLElement;
  root: ShadowRoot;
  preferences: ToolboxPreferences;
  /** Whether this is a person's own Chrome, where a broker may have a library and marks. */
  own: boolean;
  /** Sends a request of toolbox/worker/service.js. */
  ask(request: string, values?: object): Promise<any>;
  shortcutOf(event: KeyboardEvent): string;
  refresh(): Promise<void>;
  /** Keeps the toolbox out of the page meanwhile. */
  without<T>(work: () => Promise<T>): Promise<T>;
  panel?: {
    toggle(): void;
    show(tool: string): void;
    draw(): void;
    place(): void;
    /** A flow must not pass because an overlay was hidden or a limit lifted. */
    undoStyles(): void;
    end(): void;
    takesKey(event: KeyboardEvent): boolean;
  };
}

declare var flowctlToolbox: ToolboxLauncher;
