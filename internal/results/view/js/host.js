// What the report and the UI each do their own way.

export const host = {
  /** @type {(number: number) => Promise<string>} A picture's data URL, or a blob's base64. It is empty if the file has gone. */
  file: async () => '',
  /** @type {(step: ViewStep, locator: string) => Child} What else can be done with a near miss. */
  nearMissActions: () => null,
  /** @type {(step: ViewStep) => Child} And with a picture that differs from its baseline. */
  baselineActions: () => null,
};
