// The accessible claim: axe-core runs in each document by itself, and the first document joins the results.

import { callPage, loadScript } from './page-calls.js';
import { Failure, ignore, lacking, Obstacle, shorten } from './problems.js';
import { framesOf, reach, refuseErrorPage } from './targets.js';

/** @typedef {{path: unknown[], impact: string, reason?: string}} Offender */
/** @typedef {{id: string, help: string, helpUrl: string, nodes: Offender[]}} Violation */

const IMPACTS = ['minor', 'moderate', 'serious', 'critical'];
const MOST_FRAMES = 50;
const SCAN_MS = 30000;
const LISTED_RULES = 20;
const LISTED_ELEMENTS = 5;
/** axe-core yields between rules with a timer, and a frame that is sandboxed without scripts fires none. */
const TIMER = '(run, ms) => (ms ? setTimeout(run, ms) : void Promise.resolve().then(run))';

/** @type {WeakMap<World, string>} The axe-core that each world has. */
const sources = new WeakMap();

/** One look at a page, or at an element, with the frames in it. */
export class Scan {
  /**
   * @param {Job} job
   * @param {Claim} claim
   * @param {Try} attempt
   */
  constructor(job, claim, attempt) {
    this.job = job;
    this.claim = claim;
    this.attempt = attempt;
    this.choice = claim.want === true ? {} : claim.want;
    this.deadline = performance.now() + SCAN_MS;
    /** @type {Map<string, {place: Place, frames: Locator[]}>} By the selectors of the frames that lead there. */
    this.documents = new Map();
    /** @type {unknown[]} */
    this.parts = [];
    this.hasContent = false;
    /** @type {Doubt[]} */
    this.doubts = [];
  }

  /** @returns {Promise<Violation[]>} Those that have at least the claim's impact. */
  async run() {
    const { claim, choice } = this;
    const world = await this.visit([], framesOf(claim.locator), undefined);
    const { violations, applied, ran, broken } = await this.ask(world, 'axeFinish', { choice, parts: this.parts });
    if (!ran) throw new Failure('no rule of axe-core is left to run: skip_rules has all that the tags choose');
    if (broken) throw new Obstacle({ kind: 'unseen', message: `a rule of axe-core broke down, ${shorten(broken, 200)}`, details: ['fix: list it under skip_rules'] });
    if (!this.hasContent) throw new Obstacle({ kind: 'unseen', message: `${claim.locator ? 'the element' : 'the page'} shows nothing, so there is nothing to check` });
    if (!applied) this.doubts.push({ code: 'empty_value', text: `none of the ${ran} rules that ran applies to anything here; check a larger element, or choose other tags` });
    const least = IMPACTS.indexOf(choice.impact ?? 'serious');
    return violations.map((/** @type {Violation} */ rule) => ({ ...rule, nodes: rule.nodes.filter(({ impact }) => !IMPACTS.slice(0, least).includes(impact)) }))
      .filter((/** @type {Violation} */ { nodes }) => nodes.length);
  }

  /**
   * Scans a document and then its frames, which is the order in which axe-core wants their results.
   * @param {unknown[]} path
   * @param {Locator[]} frames
   * @param {object | undefined} context
   * @returns {Promise<World>}
   */
  async visit(path, frames, context) {
    const { job, attempt, choice } = this;
    if (this.documents.size > MOST_FRAMES) throw new Failure(`accessible looks into at most ${MOST_FRAMES} frames; check the page's parts one by one, with element`);
    const locator = context ? undefined : this.claim.locator;
    const place = await reach(job, locator ?? { frame: frames }, attempt);
    await refuseErrorPage(job, place);
    this.documents.set(JSON.stringify(path), { place, frames });
    await this.provide(place.world);
    const found = await this.ask(place.world, 'axeScan', { choice, locator, context, frameHidden: place.hidden });
    this.hasContent ||= found.hasContent && !place.hidden;
    if (found.status >= 400) this.doubts.push({ code: 'server_error', status: found.status, text: `accessible checked ${place.frame.url}, which answered ${found.status}` });
    if (context) this.parts.push(found.part);
    for (const frame of found.frames) await this.visit([...path, frame.selector], [...frames, frame.locator], frame.context);
    return place.world;
  }

  /**
   * The page scripts' world is out of reach of the page's Content-Security-Policy, its own axe-core and a mocked clock.
   * @param {World} world
   */
  async provide(world) {
    const { job } = this;
    const { driver, frame: { tab } } = world;
    const { axe = '' } = /** @type {Claims} */ (job.args);
    if (!driver.capabilities.includes('scripts')) throw lacking(driver, 'accessible');
    await loadScript(job, world, 'page/accessibility/axe.js');
    if (sources.get(world) === axe) return;
    const { thrown } = await job.answer(tab, driver.evaluate(world, `((setTimeout) => {${axe}\n})(${TIMER}); void axe.configure({ allowedOrigins: [], noHtml: true })`));
    if (thrown !== undefined) throw new Failure(`axe-core did not start: ${shorten(thrown.split('\n')[0], 200)}`);
    sources.set(world, axe);
  }

  /** @type {(world: World, operation: string, call: object) => Promise<any>} It may take what is left of the scan's time. */
  ask(world, operation, call) {
    return callPage(this.job, world, operation, { ...this.attempt, ...call }, Math.max(this.deadline - performance.now(), 0)).catch((error) => {
      if (!world.frame.tab.frozen) throw error;
      throw new Failure({ message: `axe-core did not finish within ${SCAN_MS / 1000} s`, details: ["fix: check the page's parts one by one, with element"] });
    });
  }

  /** @type {(violations: Violation[]) => Promise<string[]>} */
  async describe(violations) {
    const lines = [];
    for (const { id, help, helpUrl, nodes } of violations.slice(0, LISTED_RULES)) {
      lines.push(`${id} (${IMPACTS.findLast((impact) => nodes.some((node) => node.impact === impact))}): ${help}`);
      for (const node of nodes.slice(0, LISTED_ELEMENTS)) lines.push(`  ${await this.locate(node.path)}${node.reason ? `: ${node.reason}` : ''}`);
      if (nodes.length > LISTED_ELEMENTS) lines.push(`  and ${nodes.length - LISTED_ELEMENTS} more`);
      lines.push(`  ${helpUrl}`);
    }
    if (violations.length > LISTED_RULES) lines.push(`and ${violations.slice(LISTED_RULES).map(({ id }) => id).join(', ')}`);
    return lines;
  }

  /** @param {unknown[]} path */
  async locate(path) {
    const home = this.documents.get(JSON.stringify(path.slice(0, -1)));
    const found = home && await this.ask(home.place.world, 'axeLocate', { selector: path.at(-1), frames: home.frames }).catch(ignore);
    return found ?? `an element that has gone, at ${path.flat().join(' ')}`;
  }
}
