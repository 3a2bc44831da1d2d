import { controlAround, defineTool, holdsPassword, isInteractive, isToggleInput, jsString, matchesCss, playwrightLocator, redaction, uniqueLocator } from '../../panel/kit.js';

/** @param {Element} element What a test would do with it, as it is now. */
function playwrightStep(element) {
  const locator = playwrightLocator(uniqueLocator(element));
  const { value, checked, type } = /** @type {HTMLInputElement} */ (element);
  if (holdsPassword(element)) return `await ${locator}.fill(process.env.APP_PASSWORD);`;
  if (isToggleInput(element)) return `await ${locator}.setChecked(${checked});`;
  if (element instanceof HTMLSelectElement) return `await ${locator}.selectOption(${jsString(value)});`;
  if (matchesCss(element, 'input, textarea') && !/^(button|submit|reset|image|file)$/.test(type)) return `await ${locator}.fill(${jsString(redaction.field(element.getAttribute('name') ?? '', value))});`;
  return isInteractive(element) ? `await ${locator}.click();` : `await expect(${locator}).toBeVisible();`;
}

defineTool({
  id: 'playwright',
  name: ['Playwright code', 'Playwright 代码'],
  about: ['A test with a step for each element that you pick', '为选取的每个元素生成一个测试步骤'],
  open(view) {
    const steps = [`await page.goto(${jsString(redaction.secrets(location.href))});`];
    return view.pick((element) => {
      steps.push(playwrightStep(controlAround(element)));
      view.show(view.text('page.spec.js', [
        "import { test, expect } from '@playwright/test';", '',
        `test(${jsString(document.title || location.pathname)}, async ({ page }) => {`, ...steps.map((step) => `  ${step}`), '});', '',
      ].join('\n'), { file: 'page.spec.js' }));
    });
  },
});
