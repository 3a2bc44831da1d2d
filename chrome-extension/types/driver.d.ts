// The seam between the engine and a browser. Each folder of worker/drivers implements it.
// Resource types ("Document", "XHR") and network errors ("net::ERR_ABORTED") have Chromium's names under every driver.

/** Drives one tab. A call into a world fails with documentGone when the world ends first. */
interface Driver {
  /** Also the id of the tab's top frame. */
  id: string;
  capabilities: readonly Capability[];
  /** Ends "… needs ", for whatever it lacks. */
  missing: string;

  attach(client: DriverClient): Promise<void>;
  /** Applies the whole setup and lets events flow. With `catchUp` it also tells of the documents that are there already. */
  start(catchUp: boolean): Promise<unknown>;
  /** Applies the keys of the setup that have changed, to later frames and workers too. */
  apply(keys: (keyof Setup)[]): Promise<unknown>;
  /** Ends once every frame that it has met is started. */
  framesStarted(): Promise<unknown>;
  /** Set while a lost connection is on its way back. */
  reconnecting(): Promise<unknown> | undefined;
  /** Sends no more events. */
  stop(): void;
  detach(): Promise<unknown>;
  /** What an error of the browser means. */
  explain(message: string): string | undefined;

  /** Runs an operation of flowrun.js. It finds `element` in its call. */
  call(world: World, operation: string, call: object, element?: ElementRef): Promise<PageAnswer>;
  /** Runs one of the extension's joined scripts. A second time does nothing. */
  load(world: World, file: string): Promise<unknown>;
  hasEngine(world: World): Promise<boolean>;
  /** Makes a spare world beside a page's own. */
  createWorld(pageWorld: World): Promise<unknown>;
  /** With `keepPolicy`, what the page's Content-Security-Policy forbids stays forbidden to the expression. */
  evaluate(world: World, expression: string, keepPolicy?: boolean): Promise<Outcome>;
  /** Evaluates to a function, which stays in the page until it is called. */
  keepFunction(world: World, expression: string): Promise<() => Promise<Outcome>>;
  syntaxError(code: string): Promise<string | undefined>;
  /** Ends once the web workers have run the tasks that they have queued. */
  workersIdle(): Promise<unknown>;

  /** The element that is `state.target` or `state.frame` in a document. */
  element(world: World, name: 'target' | 'frame'): Promise<{ ref: ElementRef; frameId?: string }>;
  frameElement(parent: World, frameId: string): Promise<ElementRef>;
  setFiles(world: World, input: ElementRef, paths: string[]): Promise<unknown>;

  /** Sends a whole gesture, in order. */
  perform(gesture: Input[]): Promise<unknown>;
  /** Meanwhile a native drag that a page begins comes as onDrag, and goes on only through DragInput. */
  interceptDrags(on: boolean): Promise<unknown>;

  navigate(url: string): Promise<Navigated>;
  reload(): Promise<unknown>;
  stopLoading(): Promise<unknown>;
  /** Meanwhile the idle milestone is reported. */
  watchIdle(on: boolean): Promise<unknown>;
  /** Asks the top document itself, so the browser has by then heard all that it said before. */
  address(): Promise<string>;
  /** The browser answers this itself, even while the tab is busy. */
  history(): Promise<{ index: number; entries: { id: number; url: string; title: string }[] }>;
  goTo(entryId: number): Promise<unknown>;
  clearHistory(): Promise<unknown>;
  bringToFront(): Promise<unknown>;
  close(): Promise<unknown>;

  /** The size of the whole page, and how far it is scrolled. */
  layout(): Promise<Box>;
  /** In base64. */
  picture(options: { format: 'png' | 'jpeg'; quality?: number; clip?: Box; beyondViewport?: boolean }): Promise<string>;

  cookies(url: string): Promise<Cookie[]>;
  /** False if the browser refuses it. */
  setCookie(cookie: NewCookie): Promise<boolean>;
  /** Takes one as the browser listed it. */
  restoreCookie(cookie: Cookie): Promise<boolean>;
  deleteCookie(cookie: Cookie): Promise<unknown>;
  clearCookies(): Promise<unknown>;
  /** Empties the cache, and the storage of an origin. */
  clearStorage(origin?: string): Promise<unknown>;
  clearClipboard(): Promise<unknown>;
}

interface DriverClient {
  readonly setup: Setup;
  hear<N extends keyof Events>(name: N, event: Heard<N>): void;
}

/** What applies to all of a session's tabs, frames and workers. A key that is undefined is lifted. */
interface Setup extends Emulation {
  network?: 'events' | 'bodies';
  /** Which requests come as onPaused. `unreported` is downloads and the scripts of shared workers. */
  intercept?: 'all' | 'unreported';
  challenges?: boolean;
  /** Nothing may answer a request before it is paused, neither the cache nor a service worker. */
  mocking?: boolean;
  /** For the page's own world in new documents, by purpose. */
  scripts?: Record<string, string>;
  /** Rewrites every such script. */
  confine?: (source: string) => string;
  /** Runs in workers. It and the documents may send messages on the topic `socket`. */
  mockScript?: string;
  /** What the authenticator of `passkeys` holds, by id, as onPasskey gave it. */
  keyring?: Map<string, unknown>;
  /** Console lines include what is nested in their objects. */
  wholeLines?: boolean;
  /** File choosers do not open, and come as onFileChooser. */
  interceptChoosers?: boolean;
  /** The page scripts may send messages on the topic `record`, and choosers that open come as onFileChooser. */
  recording?: boolean;
  slowdown?: number;
}

/** Where an event comes from: the tab's top document, a frame in another process, or a worker. */
interface Source {
  isTop: boolean;
  isWorker: boolean;
  readonly closed: boolean;
  /** Ends once all that it has done so far has been heard. */
  caughtUp(): Promise<unknown>;
  requestBody(id: string): Promise<BodyText>;
  responseBody(id: string): Promise<BodyText>;
}

interface Events {
  onFrame: { frameId: string; parentId?: string };
  onFrameGone: { frameId: string };
  /** A page may ask for a navigation that never starts. */
  onNavigationAsked: { frameId: string; url: string; inPlace: boolean };
  onNavigationStart: { frameId: string; url: string; documentId?: string; sameDocument?: boolean; cause?: 'reload' | 'history' };
  onCommit: Commit & { restored?: boolean };
  /** A document that was there before the driver. */
  onFound: Commit;
  onAddress: { frameId: string; url: string };
  onMilestone: { frameId: string; name: 'parsed' | 'loaded' | 'idle' | 'stopped'; documentId?: string };
  /** The page scripts come to an `own` world by themselves. */
  onWorld: { frameId: string; id: string; kind: 'page' | 'own' | 'spare'; origin: string };
  onWorldsGone: { ids: string[] };
  onWorker: { url: string };
  /** These two come from the driver of a shared or service worker. */
  onWorkerEnd: {};
  onWorkerRestart: {};
  onMessage: { topic: 'notice' | 'record' | 'socket'; worldId?: string; text: string };

  onPopup: {};
  onDialog: { frameId?: string; url: string; type: string; message: string; defaultText?: string; answer(accept: boolean, text?: string): Promise<unknown> };
  onDialogClosed: { accepted: boolean; text: string };
  onFileChooser: { frameId: string; input?: ElementRef; multiple: boolean };
  onDrag: { data: unknown };
  /** One was made, used or changed, or without `passkey` deleted. That means something only to its driver. */
  onPasskey: { id: string; passkey?: unknown };

  /** `own` lines are flowctl's; a step's has two arguments. */
  onConsole: { frameId?: string; type: string; text: string; whole: boolean; own: boolean; argumentCount: number; stack: Position[] };
  /** `thrown` is the text of the value, if there is one. */
  onException: { frameId?: string; summary: string; thrown?: string; inPromise: boolean; at: Position; stack: Position[] };
  /** What the browser itself writes to the console. */
  onBrowserLog: { kind: string; level: string; text: string; at: Position; requestId?: string };

  /** `time` is in seconds, on a clock of the driver's. A redirect repeats the id. */
  onRequest: Outgoing & { id: string; frameId?: string; documentId?: string; type?: string; hasBody?: boolean; time: number; at: number; redirect?: Answer };
  /** It has left, with these headers. This may come before onRequest. */
  onRequestSent: { id: string; headers: Record<string, string> };
  /** What the network answered, which the page may never be told. */
  onRawResponse: Answer & { id: string };
  onResponse: Answer & { id: string; time: number };
  /** `refusal` is the policy that kept it from leaving. With `statusHidden` the server may have answered, with any status. */
  onRequestEnd: { id: string; time: number; bytes?: number; error?: string; canceled?: boolean; refusal?: string; statusHidden?: boolean };
  /** After `askServer` it can still be failed or fulfilled. */
  onPaused: Outgoing & {
    id: string; frameId: string; type: string; isDownload: boolean;
    /** The body in base64. A part that the browser does not tell, such as a file, is undefined. */
    parts?: (string | undefined)[];
    proceed(): Promise<unknown>; askServer(needsBody?: boolean): Promise<PausedReply>; fail(offline?: boolean): Promise<unknown>; fulfil(mock: Mock): Promise<unknown>;
  };
  /** Only while `network` is `bodies`. */
  onSocketMessage: SocketMessage;
  /** It has opened, and the browser will not tell of its messages. */
  onUnheardSocket: { url: string };
  onChallenge: { id: string; frameId: string; type: string; url: string; answer(answer: Credentials | 'cancel' | 'ask the person'): Promise<unknown> };

  /** The connection is lost for a moment, and what happens meanwhile is not heard. */
  onInterrupted: {};
  onResumed: {};
  onClosed: { cause: 'closed' | 'crashed' | 'cancelled' };
}

type Heard<N extends keyof Events> = Events[N] & { source: Source };
type On<N extends keyof Events> = (event: Heard<N>, tab: Tab) => void;
type Listener = { [N in keyof Events]?: On<N> };

/** `unreachable`: the document is the browser's error page for `url`. */
type Commit = { frameId: string; parentId?: string; documentId: string; url: string; unreachable?: boolean };
type Navigated = { documentId?: string; error?: string; isDownload?: boolean };
type PageAnswer = { value?: any; problem?: Problem; selectorHasMatched?: boolean; captured?: any };
type Outcome = { value?: any; thrown?: string };
/** Means something only to its driver. */
type ElementRef = number | string;
type Box = Point & { width: number; height: number };
/** Counted from 0. */
type Position = { url?: string; line?: number; column?: number; name?: string };

type Outgoing = { method: string; url: string; headers: Record<string, string>; body?: string };
type Answer = { status: number; headers: Record<string, string> };
type BodyText = { text: string; isBase64: boolean };
/** The server's reply, before the page has it. It has no status if the request failed. `proceed` can give the body another head. Without `needsBody` it may have no `body`. */
type PausedReply = { status?: number; headers: Header[]; body?(): Promise<BodyText>; proceed(head?: { status: number; headers: Header[] }): Promise<unknown> };
type SocketMessage = BodyText & { url?: string; way: 'sent' | 'received' };
type Credentials = { user: string; password: string };
type Cookie = { name: string; value: string; domain: string; path: string };
/** `expires` is in seconds since the epoch. */
type NewCookie = { url?: string; name: string; value: string; domain?: string; path?: string; secure?: boolean; httpOnly?: boolean; sameSite?: string; expires?: number };

/** `modifiers` has the bits of worker/keys.js, and `command` is the editing command that a Mac needs named. */
type KeyInput = { device: 'keyboard'; type: 'keydown' | 'keyup'; key: string; code: string; keyCode: number; location?: number; text?: string; command?: string; modifiers: number };
type MouseInput = Point & { device: 'mouse'; type: 'move' | 'down' | 'up' | 'wheel'; button?: string; buttons: number; clickCount?: number; deltaX?: number; deltaY?: number; modifiers: number };
/** `files` are the paths of a drag from outside the browser, which has no `data`. */
type DragInput = Point & { device: 'drag'; type: 'enter' | 'over' | 'drop' | 'cancel'; data: unknown; files?: string[]; modifiers: number };
type Input = KeyInput | MouseInput | DragInput | { device: 'text'; text: string } | (Point & { device: 'tap'; modifiers: number });
