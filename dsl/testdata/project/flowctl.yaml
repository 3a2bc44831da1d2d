serve: ../site
vars: { tea: Sencha }
defaults:
  fail_on: [console_error]
  emulate: { viewport: { width: 700, height: 500 } }
  locators:
    headline: { role: heading, state: { level: 1 } }
setup: [seed.yaml]
teardown: [clean.yaml]
