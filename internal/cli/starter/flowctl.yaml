# Settings for `flowctl run`. `flowctl schema config` describes every key.

# A step that passes but probably checked nothing fails.
defaults:
  fail_on: [doubt]

# One worker for each CPU, and more while tests leave the CPUs idle.
workers: auto

# The example flow runs against this folder. For your own app, put one of the blocks below in its place.
serve: flows/example-site

# base_url: http://localhost:3000

# base_url: http://localhost:3000
# web_server:
#   command: npm start
#   url: http://localhost:3000
