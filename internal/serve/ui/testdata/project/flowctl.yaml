serve: site
browser: shell
setup: flows/setup.yaml
teardown: flows/teardown.yaml
defaults: { auto_wait_ms: 300, max_wait_ms: 300 }
