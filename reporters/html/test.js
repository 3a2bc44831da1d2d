// One test: its attempts, and the timeline of each.

class TestView {
  constructor(entry) {
    const { attempts, diagnostics } = readBlock(`test-${entry.index}`);
    this.body = h('div.attempt');
    const outcome = (attempt, i) => (i === attempts.length - 1 && !attempt.ok ? entry.status : stepStatus(attempt));
    const labels = attempts.map((attempt, i) => [statusMark(outcome(attempt, i)), `Attempt ${i + 1}`]);
    const switcher = choices('Attempts', labels, entry.status === 'flaky' ? 0 : attempts.length - 1, (i) => this.showAttempt(attempts[i]));
    this.element = h('article', {},
      h('header', {},
        h('h2', {}, entry.name),
        h('p.facts', {}, h(`span.badge.${entry.status}`, {}, entry.status), entry.doubted && h('span.badge.odd', {}, DOUBTED),
          h('code', {}, entry.line ? `${entry.file}:${entry.line}` : entry.file),
          h('span', {}, duration(entry.ms)), entry.browser && h('span', {}, entry.browser), entry.seed && h('span', {}, `seed ${entry.seed}`), entry.tags?.map((tag) => h('span.tag', {}, tag))),
        attempts.length > 1 && switcher),
      this.body,
      listPart('About the file', diagnostics, 'lines.notes'));
  }

  showAttempt({ ok, steps, reason }) {
    this.steps = steps;
    const longest = steps.reduce((most, step) => Math.max(most, step.ms), 1);
    this.rows = steps.map((step, i) => this.row(step, i, longest));
    this.cells = steps.map((step, i) => this.cell(step, i));
    this.list = h('div.steps', { role: 'group', 'aria-label': 'Steps', onkeydown: arrows((by) => this.move(by)) }, this.rows);
    this.film = h('div.film', { 'aria-hidden': true, tabindex: -1 }, this.cells);
    this.detail = h('div.step');
    const explained = steps.some((step) => step.error?.includes(reason));
    fill(this.body,
      reason && !explained && (ok ? h('p.reason', {}, reason) : errorBox(reason)),
      steps.some((step) => step.pictures.trace) && this.film,
      steps.length > 0 ? h('div.timeline', {}, this.list, this.detail) : h('p.empty', {}, 'No step ran.'));
    const failed = steps.findIndex((step) => !step.ok && !step.skipped && !step.parent);
    const doubted = steps.findIndex((step) => step.doubts);
    this.select([failed, doubted].find((index) => index >= 0) ?? steps.length - 1);
    // Only once it is in the page can a list scroll.
    queueMicrotask(() => this.markCurrent());
  }

  row(step, index, longest) {
    const trouble = troubles(step);
    return h(`button.${stepStatus(step)}`, { tabindex: -1, onclick: () => this.select(index), style: { '--depth': step.depth, '--share': step.ms / longest } },
      statusMark(stepStatus(step)),
      h('span.what', {}, h('b', {}, step.do), ' ', step.id, ' ', step.phase && h('span.tag', {}, step.phase)),
      trouble > 0 && h('span.count', { title: 'Console errors and failed requests' }, String(trouble)),
      step.doubts && h('span.count.odd', {}, 'doubt'),
      step.warnings && h('span.count.odd', { title: 'Warnings' }, '!'),
      h('span.time', {}, duration(step.ms)),
      h('span.why', {}, step.params));
  }

  cell(step, index) {
    const number = !step.parent && (step.pictures.shot ?? step.pictures.trace);
    return number && h(`button.${stepStatus(step)}`, { tabindex: -1, onclick: () => this.select(index) }, picture(number, ''), h('span', {}, `${step.id} ${step.do}`));
  }

  move(by) {
    this.select(clamp(this.current + by, this.steps.length));
  }

  select(index) {
    if (!this.steps[index]) return;
    this.current = index;
    this.markCurrent();
    fill(this.detail, stepView(this.steps, index));
  }

  markCurrent() {
    makeCurrent(this.list, this.rows[this.current]);
    makeCurrent(this.film, this.cells[this.current]);
    if (this.cells[this.current]) this.cells[this.current].tabIndex = -1;
  }
}
