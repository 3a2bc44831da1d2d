# Save as .github/workflows/flows.yaml.
name: Flows
on: [push, pull_request]

permissions:
  contents: read

env:
  FLOWCTL: github.com/flowctl/flowctl/cmd/flowctl@latest

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      INDEX: ${{ matrix.shard }}
      TOTAL: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with: {go-version: stable, cache: false}
      - run: go install "$FLOWCTL"
      - run: flowctl install shell
      - name: Allow the browser its sandbox
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: flowctl run --browser shell --shard "$INDEX/$TOTAL" --retries 1 --json "shard-$INDEX.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/setup-go@v6
        with: {go-version: stable, cache: false}
      - run: go install "$FLOWCTL"
      - uses: actions/download-artifact@v5
        with: {pattern: shard-*, merge-multiple: true}
      - run: flowctl report 'shard-*.json' --html report.html --junit junit.xml --json result.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report.html
            junit.xml
            result.json
          overwrite: true
