// The aria claim. It is loaded on demand.

import { isHiddenFromAria } from '../aria-state.js';
import { SUBTREE_CHECKS } from '../checks.js';
import { describeElement } from '../describe.js';
import { OPERATIONS } from '../state.js';
import { findTarget } from '../target.js';
import { matchesCss } from '../tree.js';
import { isAppearing, isTransparent } from '../visibility.js';
import { Obstacle, stillLoading } from '../wait.js';
import { diffLines } from './diff.js';
import { findTemplate, requireValid } from './match.js';
import { ariaTree, concealer } from './tree.js';

/** @param {import('./tree.js').AriaNode} node Controls are often made transparent, to be styled. */
function cannotBeSeen({ element }) {
  return isTransparent(element) && !isAppearing(element) && !matchesCss(element, 'input, select');
}

/** @param {import('./tree.js').AriaNode} tree */
function asFacts(tree) {
  const conceal = concealer('');
  return JSON.stringify(tree, (key, value) => (key === 'element' ? undefined : /^(name|url|placeholder)$/.test(key) && value ? conceal(value) : value));
}

/** @param {TargetCall} call For a snapshot. */
OPERATIONS.ariaSnapshot = (call) => {
  const top = call.locator ? findTarget(call) : document.documentElement;
  if (call.locator && isHiddenFromAria(top)) throw new Obstacle({ kind: 'hidden', message: `${describeElement(top)} is not in the accessibility tree: it is hidden` });
  return { url: location.href, title: document.title, tree: asFacts(ariaTree(top)), loading: document.readyState === 'complete' ? undefined : 'the document has not finished' };
};

/** With no template it holds for any tree that has something in it, and gives that as its facts. */
SUBTREE_CHECKS.aria = (element, /** @type {import('./match.js').Template | null} */ template, frameHidden) => {
  if (frameHidden || (element !== document.documentElement && isHiddenFromAria(element))) {
    throw new Obstacle({ kind: 'hidden', message: `${describeElement(element)} is not in the accessibility tree: ${frameHidden ? 'its frame' : 'it'} is hidden` });
  }
  const tree = ariaTree(element);
  if (!template) {
    if (document.readyState !== 'complete') throw stillLoading();
    return { holds: tree.children.length > 0, facts: asFacts(tree), seen: () => 'an empty tree' };
  }
  requireValid(template);
  const found = findTemplate(template, tree);
  if (found) {
    const doubt = { code: 'hidden_text', text: `aria held on ${describeElement(found[0].element)}, which is fully transparent; check first that it is visible` };
    return { holds: true, seen: () => 'a tree that matches', doubt: found.every(cannotBeSeen) ? doubt : undefined };
  }
  return {
    holds: false,
    seen: () => (tree.children.length ? 'another tree (- only in the template, + only in the page)' : 'an empty tree'),
    explain: () => diffLines(template, tree, concealer('***')),
  };
};
