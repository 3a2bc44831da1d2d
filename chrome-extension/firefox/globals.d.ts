// What Firefox gives its own window and content scripts.

declare const Cc: any;
declare const ChannelWrapper: any;
declare const ChromeUtils: any;
declare const Ci: any;
declare const Cr: any;
declare const Services: any;
declare const cloneInto: <T>(value: T, scope: object, options: object) => T;
declare const gBrowser: any;
/** Sends the worker a text, in order with the protocol's own events. */
declare const tellWorker: (text: string) => void;
