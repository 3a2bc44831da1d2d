// Ten steps in the demo app, and the least that a model needs to do them on each server.

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** `opens` marks a step after which the elements are new. */
export const STEPS = [
  { do: 'nav', url: '/login', opens: true },
  { do: 'type', role: 'textbox', name: 'Email', text: 'ada@example.com' },
  { do: 'type', role: 'textbox', name: 'Password', text: 'correct-horse' },
  { do: 'click', role: 'button', name: 'Sign in', until: 'Assam', opens: true },
  { do: 'click', role: 'link', name: 'Add product', opens: true },
  { do: 'type', role: 'textbox', name: 'Name', text: 'Sencha' },
  { do: 'type', role: 'textbox', name: 'SKU', text: 'TEA-900' },
  { do: 'select', role: 'combobox', name: 'Category', value: 'Tea' },
  { do: 'type', role: 'spinbutton', name: 'Quantity', text: '12' },
  { do: 'click', role: 'button', name: 'Save product', until: 'Added Sencha.' },
];

function found(pattern, snapshot, step) {
  const match = pattern.exec(snapshot);
  if (!match) throw new Error(`${step.name} is not in:\n${snapshot}`);
  return match[1];
}

export async function exploreWithFlowctl(call, base) {
  let elements;
  for (const step of STEPS) {
    const { do: action, url, text, value, until } = step;
    const bid = url ? undefined : Number(found(new RegExp(`^\\[(\\d+)\\] <[^>]*> ${step.name}`, 'm'), elements, step));
    await call('page_call', { action, url: url && base + url, bid, text, value, expect: until && { text: until } });
    if (step.opens) ({ elements } = JSON.parse(await call('page_snapshot', {})));
  }
}

export function replayWithFlowctl(call) {
  return call('flow', { op: 'run', name: 'scenario', vars: { password: STEPS[2].text } });
}

/** A reply may name a file in place of a snapshot. Reading it costs a model as much, so `count` is told. */
export async function exploreWithPlaywright(call, base, { cwd, count }) {
  let snapshot;
  for (const step of STEPS) {
    const target = step.url ? undefined : found(new RegExp(`${step.role} "${step.name}".*?\\[ref=(\\w+)\\]`), snapshot, step);
    let reply = await call(...{
      nav: ['browser_navigate', { url: base + step.url }],
      type: ['browser_type', { target, text: step.text }],
      select: ['browser_select_option', { target, values: [step.value] }],
      click: ['browser_click', { target }],
    }[step.do]);
    if (step.until) reply = await call('browser_wait_for', { text: step.until });
    if (!step.opens) continue;
    const file = /\[Snapshot\]\((.+?)\)/.exec(reply)?.[1];
    snapshot = file ? count(readFileSync(resolve(cwd, file), 'utf8')) : reply;
  }
}

/** Its shortest replay: the model sends the whole script again. */
export function replayWithPlaywright(call, base) {
  const quote = JSON.stringify;
  const lines = STEPS.flatMap((step) => {
    const target = `page.getByRole(${quote(step.role)}, { name: ${quote(step.name)} })`;
    const action = {
      nav: `page.goto(${quote(base + step.url)})`,
      type: `${target}.fill(${quote(step.text)})`,
      select: `${target}.selectOption(${quote(step.value)})`,
      click: `${target}.click()`,
    }[step.do];
    return step.until ? [action, `page.getByText(${quote(step.until)}).waitFor()`] : [action];
  });
  return call('browser_run_code_unsafe', { code: `async (page) => {\n${lines.map((line) => `await ${line};`).join('\n')}\n}` });
}
