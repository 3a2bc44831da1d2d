// Runs the generated tests in Puppeteer, each in a new context. It has no runner or assertions of its own.

const { writeFileSync } = require("node:fs");
const { resolve } = require("node:path");
const puppeteer = require("puppeteer-core");

const { baseURL, workers, report, tests } = require(resolve("puppeteer.tests.cjs"));

/** Waits until an XPath has so many matches, the first with that text if one is given. */
function awaitTexts(page, xpath, count, text) {
  return page.waitForFunction((path, wantedCount, wantedText) => {
    const found = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    if (found.snapshotLength !== wantedCount) return false;
    return !wantedText || found.snapshotItem(0).textContent.replace(/\s+/g, " ").trim() === wantedText;
  }, { polling: "mutation" }, xpath, count, text ?? "");
}

function stepsOn(page) {
  const find = (xpath) => page.locator(`xpath/${xpath}`);
  return {
    nav: (url) => page.goto(baseURL + url),
    click: (xpath) => find(xpath).click(),
    fill: (xpath, text) => find(xpath).fill(text),
    press: async (xpath, key) => (await find(xpath).waitHandle()).press(key),
    visible: (xpath) => find(xpath).setVisibility("visible").wait(),
    text: (xpath, text) => awaitTexts(page, xpath, 1, text),
    count: (xpath, count) => awaitTexts(page, xpath, count),
  };
}

/** Each worker has its own Firefox. Of two windows in one, the one without focus stalls. */
async function work(waiting, cases) {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.BENCH_BROWSER });
  try {
    for (let next; (next = waiting.shift());) {
      const context = await browser.createBrowserContext();
      await next[1](stepsOn(await context.newPage()));
      await context.close();
      cases.push(`<testcase name="${next[0]}"/>`);
    }
  } finally {
    await browser.close();
  }
}

async function main() {
  const waiting = Object.entries(tests);
  const cases = [];
  await Promise.all(Array.from({ length: workers }, () => work(waiting, cases)));
  writeFileSync(report, `<testsuites><testsuite>${cases.join("")}</testsuite></testsuites>`);
}

void main();
