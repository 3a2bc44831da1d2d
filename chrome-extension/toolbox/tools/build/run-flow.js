import { defineTool, make, makeButton, makeField, makeNote, makeRow, say } from '../../panel/kit.js';

/** @typedef {{id: string, do: string, params: string, ok: boolean, skipped?: boolean, ms: number, error?: string, warnings?: string[], steps?: ReportedStep[]}} ReportedStep */

/**
 * @param {ReportedStep[]} steps
 * @returns {string[]}
 */
function reportLines(steps) {
  return steps.flatMap((step) => [
    `${step.skipped ? '–' : step.ok ? '✓' : '✗'} ${step.id} ${step.do} ${step.params} · ${step.ms} ms`,
    ...[...(step.error?.split('\n') ?? []), ...(step.warnings ?? []), ...reportLines(step.steps ?? [])].map((line) => `  ${line}`),
  ]);
}

/**
 * The broker loads pasted YAML as a file of its library, named after the flow or else "inline". The person has no such file.
 * @param {string} text A message.
 * @param {string} yaml
 */
function withPastedPlaces(text, yaml) {
  const declared = /^\s*\{?\s*flow:\s*["']?([\w./-]+)/m.exec(yaml)?.[1] ?? 'inline';
  const place = new RegExp(`(?:^(?:[A-Z]:)?/[^:\\n]*/|[^\\s(]*/|(?<![^\\s(]))(?:inline|${declared.replaceAll('.', '\\.')})\\.ya?ml(?::(\\d+)(?::\\d+)?)?`, 'gm');
  return text.replace(place, (_, line) => (line ? say(`line ${line}`, `第 ${line} 行`) : say('the pasted flow', '粘贴的流程')));
}

/**
 * Shows this tab's run, if it has one, until it ends.
 * @param {ToolView} view
 * @param {string} [yaml] What was pasted, if that is what runs.
 */
async function followRun(view, yaml) {
  const worded = (/** @type {string} */ text) => (yaml ? withPastedPlaces(text, yaml) : text);
  try {
    for (let status; (status = await flowctlToolbox.ask('awaitRun'));) {
      const { report, done, steps_total: total } = status;
      const flow = yaml && status.flow === 'inline' ? say('Pasted flow', '粘贴的流程') : status.flow;
      view.show(makeNote(`${flow} · ${done}/${total}`));
      if (!report) continue;
      const verdict = { passed: say('Passed', '通过'), failed: say('Failed', '失败') }[String(report.status)] ?? report.status;
      view.show(makeNote(`${verdict} · ${report.passed}/${report.total} · ${report.ms} ms${report.reason ? `\n${worded(report.reason)}` : ''}`, report.ok ? 'good' : 'bad'),
        view.text(flow, worded(reportLines(report.steps ?? []).join('\n'))));
      view.results.scrollIntoView({ block: 'nearest' });
      return;
    }
  } finally {
    await flowctlToolbox.ask('forgetRun');
  }
}

defineTool({
  id: 'run-flow',
  name: ['Run a flow', '运行流程'],
  about: ['From the library or pasted, in this tab', '在此标签页运行流程库中的或粘贴的流程'],
  ownOnly: true,
  async open(view) {
    /** @param {{name?: string, yaml?: string}} flow */
    const run = async (flow) => {
      view.show();
      await flowctlToolbox.ask('startRun', flow).catch((error) => {
        throw flow.yaml ? new Error(withPastedPlaces(error.message, flow.yaml)) : error;
      });
      await followRun(view, flow.yaml);
    };
    // The run may have taken the tab to another document.
    const pasted = await flowctlToolbox.ask('pasted');
    const { field, text } = makeField('textarea', say('Paste a flow’s YAML', '粘贴流程的 YAML'), { value: pasted.yaml });
    view.offer(field, makeRow(makeButton(say('Run', '运行'), () => run({ yaml: text() }), 'action primary')));
    await followRun(view, pasted.ran ? pasted.yaml : undefined);
    /** @type {{name: string, desc?: string, error?: string}[]} */
    const flows = await flowctlToolbox.ask('flows');
    view.element.append(makeNote(flows.length ? say('Library', '流程库') : say('The library is empty.', '流程库为空。')),
      ...flows.map(({ name, desc, error }) => makeButton(make('span', '', make('b', '', name), make('small', '', error ?? desc)), () => run({ name }), 'entry')));
  },
});
