// The locator engine, for a snapshot that a report has rebuilt.

import { preferred } from '../choose.js';
import { actsAsControl } from '../controls.js';
import { formatLocator } from '../describe.js';
import { locateAll } from '../locate.js';
import { state } from '../state.js';
import { beginLook, flatClosest } from '../tree.js';
import { uniqueLocator } from '../unique.js';
import { Obstacle } from '../wait.js';

/** @type {Locators} */
const flowctlLocators = {
  format: formatLocator,
  find(locator, testid) {
    state.testIdAttribute = testid;
    beginLook();
    try {
      const matches = locateAll(locator);
      return { matches, best: preferred(matches, locator) };
    } catch (error) {
      throw error instanceof Obstacle ? new Error(error.problem.message) : error;
    }
  },
  pick(under, testid) {
    state.testIdAttribute = testid;
    beginLook();
    const element = (under.localName !== 'iframe' && flatClosest(under, actsAsControl)) || under;
    return { element, locator: uniqueLocator(element) };
  },
};

Object.assign(globalThis, { flowctlLocators });
