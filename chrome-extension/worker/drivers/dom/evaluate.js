// Evaluates in a page's own world without the debugger.

import { documentGone, Failure } from '../../problems.js';

/** Chrome offers user scripts only once the person has allowed them. */
export function pageEvalMode() {
  try {
    void chrome.userScripts.getScripts().catch(() => {});
    return 'execute' in chrome.userScripts ? 'userscript' : 'fallback';
  } catch {
    return 'fallback';
  }
}

/**
 * Runs in the page.
 * @param {string} code
 */
function evaluateText(code) {
  try {
    return (0, eval)(code);
  } catch (error) {
    return error instanceof SyntaxError ? { unparsed: String(error) } : { blocked: true };
  }
}

/**
 * @param {{tabId: number, documentIds: string[]}} target
 * @param {string} expression One that throws nothing once it runs.
 * @returns {Promise<Outcome>}
 */
export async function evaluateInPage(target, expression) {
  const code = `(async () => ({ ran: true, value: await (${expression}) }))()`;
  const common = { target, world: /** @type {const} */ ('MAIN'), injectImmediately: true };
  const [{ result }] = /** @type {{result?: any}[]} */ (await (pageEvalMode() === 'userscript'
    ? chrome.userScripts.execute({ ...common, js: [{ code }] })
    : chrome.scripting.executeScript({ ...common, func: evaluateText, args: [code] })).catch(() => {
    throw documentGone();
  }));
  if (result?.ran) return { value: result.value };
  if (!result?.blocked) return { thrown: result?.unparsed ?? 'SyntaxError' };
  throw new Failure({
    message: "the page's Content-Security-Policy forbids eval, and Chrome refused the debugger",
    details: [
      'switch on "Allow user scripts" in the details of the extension at chrome://extensions (before Chrome 138: Developer mode)',
      "the risk: code sent through the broker then runs in allowlisted pages whatever their policy",
    ],
  });
}
