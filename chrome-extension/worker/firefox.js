// The worker's entry point in Firefox: the extension's background page.

import { runCommand } from './commands.js';
import { Connection } from './drivers/bidi/connection.js';
import { Firefox } from './drivers/bidi/firefox.js';
import { connect } from './link.js';
import { ignore } from './problems.js';
import { reset } from './reset.js';
import { Session } from './session.js';

/** @type {Firefox} */
let firefox;
/** @type {{session: Session, context: import('./drivers/bidi/user-context.js').UserContext} | undefined} */
let open;

/** @param {string} id */
function opened(id) {
  if (open?.context.id !== id) throw new Error('the extension has lost this tab');
  return open;
}

/** Gives up the user context and all that it has stored, and answers with the id of a new one. */
async function replace() {
  const old = open;
  open = undefined;
  if (old) await old.session.routes.abandon();
  const session = new Session();
  const context = await firefox.replaceContext(session);
  open = { session, context };
  return context.id;
}

/** @type {(params: {session: string, command: Command}, signal: AbortSignal) => Promise<unknown>} Also does what the pipe does for Chromium. */
async function run({ session: id, command }, signal) {
  const { session, context } = opened(id);
  const args = (command.args ??= {});
  if (command.action === 'tab_open') args.targetId = await context.openTab();
  if (command.action === 'cookies' && args.domain !== undefined) args.all = await context.cookies();
  // What the last action asked for must not be heard in the next one's event window.
  if (command.begins && session.requests.enabled) await context.awaitRequestsHeard();
  if (command.begins && session.setup.passkeys) await firefox.connection.inWindow('countPasskeyUse');
  const work = () => runCommand(session, command, signal);
  const reply = await (command.action === 'clipboard' ? context.settings.withClipboard(work) : work());
  if (command.action === 'state_save' && !reply.failure) reply.data = { origins: reply.data, cookies: await context.cookies() };
  return reply;
}

void fetch('/managed.json').then(async (reply) => {
  const { url, bidi } = await reply.json();
  // The port is open to all from the end of the first session until the start of this one, so everything else is done first.
  firefox = new Firefox(await Connection.open(bidi));
  connect(url, {
    begin: (options) => firefox.begin(options),
    replace,
    do: run,
    handle: ({ session, params }, signal) => opened(session).session.routes.handlers.serve(params, signal),
    async reset({ session: id }, signal) {
      const { session, context } = opened(id);
      await Promise.all([session.routes.abandon(), context.awaitRequestsHeard()]);
      return reset(session, signal);
    },
    downloads: ({ session, after }, signal) => opened(session).context.downloads.changed(after, signal),
    ping: async () => void (await firefox.connection.send('session.status')),
  }, ignore);
});
