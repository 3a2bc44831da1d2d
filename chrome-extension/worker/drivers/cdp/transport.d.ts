/** Carries the DevTools protocol. `sessionId` names a frame or worker below the target. */
interface Transport {
  attach(targetId: string, client: TransportClient): Promise<void>;
  /** Set where a tab that lives on may lose its debugger. False if the tab has closed. */
  reattach?(targetId: string, client: TransportClient): Promise<boolean>;
  detach(targetId: string): Promise<unknown>;
  send(targetId: string, sessionId: string | undefined, method: string, params?: object): Promise<any>;
  isSharedWorker(targetId: string): Promise<boolean>;
  /** The name of the isolated world in which the page scripts arrive by themselves. */
  worldName: string;
  isOwnWorld(context: { name: string; origin: string }): boolean;
  /** The commands that bring them there, where no manifest does. */
  pageScriptCommands: [string, object][];
  readScript(file: string): Promise<string>;
}

interface TransportClient {
  hear(sessionId: string | undefined, method: string, params: any): void;
  detached(cancelled?: boolean): void;
}

type Channel = import('./channel.js').Channel;
/** Translates the protocol's events, by name. */
type Translations = Record<string, (params: any, channel: Channel) => void>;
