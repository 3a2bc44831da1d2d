// The commands of `flowctl record`.

import { Failure } from '../problems.js';
import { Recording } from '../record/recording.js';

/** @param {Job<'record_start'>} job */
export async function recordStart({ session }) {
  session.leftovers.note('a recording');
  // The page follows the size of the person's window.
  await session.environment.emulate({ viewport: undefined });
  await session.addOn(Recording).start();
}

/**
 * Answers once the recording differs from `args.revision`, or without one when the pages have caught up.
 * @param {Job<'record_read'>} job
 */
export async function recordRead(job) {
  const { session, args, command } = job;
  if (!session.addOns.has(Recording)) throw new Failure('nothing is being recorded');
  const recording = session.addOn(Recording);
  const ended = () => recording.mode === 'stopped' || !session.tabs.length;
  if (args.revision === undefined) await recording.catchUp(job, command.wait_ms);
  else await job.until(() => recording.revision !== args.revision || ended(), command.wait_ms);
  return { ...recording.journal.flow(), revision: recording.revision, ended: ended() };
}
