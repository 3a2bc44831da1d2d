# Add to .gitlab-ci.yml.
.flowctl:
  image: golang:1.26-trixie
  before_script:
    - go install github.com/flowctl/flowctl/cmd/flowctl@latest

flows:
  extends: .flowctl
  stage: test
  parallel: 4
  timeout: 30m
  script:
    - flowctl install shell
    - flowctl run --browser shell --shard auto --retries 1 --json "shard-$CI_NODE_INDEX.json"
  artifacts:
    when: always
    paths: [shard-*.json, flowctl-results/]

flows-report:
  extends: .flowctl
  stage: test
  needs: [flows]
  when: always
  script:
    - flowctl report 'shard-*.json' --html report.html --junit junit.xml --json result.json
  artifacts:
    when: always
    paths: [report.html, result.json, flowctl-results/]
    reports:
      junit: junit.xml
