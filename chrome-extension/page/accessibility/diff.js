// Shows how a tree differs from a template: "-" marks what only the template has, and "+" what the page has there.

import { headMatches, nodeMatches, possibleParents, textMatches } from './match.js';

/** @typedef {import('./tree.js').AriaNode} AriaNode */
/** @typedef {import('./match.js').Template} Template */
/** @typedef {[Template | undefined, AriaNode | undefined]} Pair */

const MOST_LINES = 60;
/** Of what the page has in one place, and of the lines that agree around a difference. */
const SHOWN_LINES = 12;
const CONTEXT_LINES = 2;
/** After this many comparisons, nodes are paired without a look at their children. */
const EFFORT = 300000;
const PROPERTIES = /** @type {const} */ (['url', 'placeholder']);

/** @param {import('./match.js').Wanted} wanted */
const wantedText = ({ is, matches }) => (is === undefined ? `/${matches}/` : JSON.stringify(is));

/** @type {(role: string, name: string, states: [string, unknown][]) => string} */
function headLine(role, name, states) {
  return [role === 'text' ? 'text:' : role, name, ...states.map(([key, value]) => (value === true ? `[${key}]` : `[${key}=${value}]`))].filter(Boolean).join(' ');
}

/** @param {Template} template */
function templateHead({ role = '', name, states = {} }) {
  return headLine(role, name ? wantedText(name) : '', Object.entries(states));
}

/** @type {<N extends {children?: N[]}>(node: N, headOf: (node: N) => string, indent: string) => string[]} */
function outline(node, headOf, indent) {
  return [indent + headOf(node), ...(node.children ?? []).flatMap((child) => outline(child, headOf, `${indent}  `))];
}

/** @type {(lines: string[], limit: number, lead: string) => string[]} */
function cut(lines, limit, lead) {
  return lines.length > limit + 1 ? [...lines.slice(0, limit), `${lead}… ${lines.length - limit} more lines`] : lines;
}

class Differ {
  /** @param {(text: string) => string} conceal */
  constructor(conceal) {
    this.effort = EFFORT;
    /** @param {string} text */
    this.quote = (text) => JSON.stringify(conceal(text));
  }

  /** @type {(node: AriaNode, asked?: Template) => string} */
  nodeHead({ role, name, states }, asked) {
    const telling = Object.entries(states).filter(([key, value]) => (key in (asked?.states ?? {}) ? value !== undefined : value && key !== 'active'));
    return headLine(role, name && this.quote(name), telling);
  }

  /** @type {(template: Template, node: AriaNode) => number} 0 for nodes that are not worth pairing. */
  likeness(template, node) {
    if (template.role !== node.role) return 0;
    const own = headMatches(template, node) ? 4 : 1 + Number(textMatches(template.name, node.name));
    if (this.effort-- <= 0 || !template.children) return own + Number(own === 4 && !(template.exact && node.children.length));
    return own + this.align(template.children, node.children).score + Number(nodeMatches(template, node));
  }

  /**
   * The pairing in order with the most likeness.
   * @type {(wanted: Template[], nodes: AriaNode[]) => {score: number, pairs: Pair[]}}
   */
  align(wanted, nodes) {
    // Lists too long for the table are paired greedily.
    if (wanted.length * nodes.length > Math.max(this.effort, 100)) {
      /** @type {Pair[]} */
      const pairs = [];
      let next = 0;
      for (const template of wanted) {
        const ahead = nodes.slice(next, next + SHOWN_LINES).findIndex((node) => nodeMatches(template, node));
        for (let i = 0; i < ahead; i++) pairs.push([undefined, nodes[next++]]);
        pairs.push([template, nodes[next]?.role === template.role ? nodes[next++] : undefined]);
      }
      const score = pairs.filter(([template, node]) => template && node).length;
      return { score, pairs: [...pairs, ...nodes.slice(next).map((node) => /** @type {Pair} */ ([undefined, node]))] };
    }
    const best = Array.from({ length: wanted.length + 1 }, () => new Uint32Array(nodes.length + 1));
    const paired = wanted.map(() => new Uint8Array(nodes.length));
    for (let i = wanted.length - 1; i >= 0; i--) {
      for (let j = nodes.length - 1; j >= 0; j--) {
        const likeness = this.likeness(wanted[i], nodes[j]);
        best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + likeness);
        paired[i][j] = Number(likeness > 0 && best[i][j] === best[i + 1][j + 1] + likeness);
      }
    }
    /** @type {Pair[]} */
    const pairs = [];
    for (let i = 0, j = 0; i < wanted.length || j < nodes.length;) {
      if (paired[i]?.[j]) pairs.push([wanted[i++], nodes[j++]]);
      else if (i < wanted.length && best[i][j] === best[i + 1][j]) pairs.push([wanted[i++], undefined]);
      else pairs.push([undefined, nodes[j++]]);
    }
    return { score: best[0][0], pairs };
  }

  /** @type {(template: Template, parent: AriaNode, indent: string) => string[]} */
  children({ children = [], exact }, parent, indent) {
    const { pairs } = this.align(children, parent.children);
    // Children that the template does not name are no fault, but one of them may be what it meant.
    const showsOthers = exact || pairs.some(([, node]) => !node);
    /** @type {string[][]} */
    const parts = [];
    /** @type {string[][]} */
    let others = [];
    const endRun = () => {
      parts.push(cut(others.flat(), SHOWN_LINES, `+ ${indent}`));
      others = [];
    };
    for (const [template, node] of pairs) {
      if (template) endRun();
      if (template) parts.push(node ? this.pair(template, node, indent) : outline(template, templateHead, `- ${indent}`));
      else if (node && showsOthers) others.push(outline(node, (each) => this.nodeHead(each), `+ ${indent}`));
    }
    endRun();
    return parts.flat();
  }

  /** @type {(template: Template, node: AriaNode, indent: string) => string[]} */
  pair(template, node, indent) {
    const agrees = headMatches({ ...template, url: undefined, placeholder: undefined }, node);
    const lines = agrees ? [`  ${indent}${templateHead(template)}`] : [`- ${indent}${templateHead(template)}`, `+ ${indent}${this.nodeHead(node, template)}`];
    if (nodeMatches(template, node)) return lines;
    for (const key of PROPERTIES) {
      const [wanted, text] = [template[key], node[key]];
      if (!wanted || textMatches(wanted, text)) continue;
      lines.push(`- ${indent}  /${key}: ${wantedText(wanted)}`);
      if (text !== undefined) lines.push(`+ ${indent}  /${key}: ${this.quote(text)}`);
    }
    return [...lines, ...this.children(template, node, `${indent}  `)];
  }
}

/** @type {(template: Template, root: AriaNode, conceal: (text: string) => string) => string[]} */
export function diffLines(template, root, conceal) {
  const search = new Differ(conceal);
  const scored = possibleParents(template, root).map((parent) => ({ parent, score: search.align(template.children ?? [], parent.children).score }));
  const { parent } = scored.reduce((best, each) => (each.score > best.score ? each : best));
  const lines = new Differ(conceal).children(template, parent, parent === root ? '' : '  ');
  const isNear = lines.map((_, i) => lines.slice(Math.max(i - CONTEXT_LINES, 0), i + CONTEXT_LINES + 1).some((line) => line[0] !== ' '));
  const folded = lines.flatMap((line, i) => (isNear[i] ? [line] : isNear[i - 1] === false ? [] : ['  …']));
  return [...(parent === root ? [] : [`  ${search.nodeHead(parent)}`]), ...cut(folded, MOST_LINES, '  ')];
}
