version: 2
project_name: flowctl

builds:
  - main: ./cmd/flowctl
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/flowctl/flowctl/internal/cli.release=v{{ .Version }}"]

# make dist gives the version, since GoReleaser finds none in a repository with no remote.
snapshot:
  version_template: "{{ .Env.VERSION }}"

archives:
  - files: [LICENSE, README.md, docs/*.md, docs/images/*]
    format_overrides:
      - { goos: windows, formats: [zip] }

checksum:
  name_template: checksums.txt

nfpms:
  - formats: [deb]
    description: Runs browser tests written as YAML flows
    maintainer: The flowctl authors
    license: MIT
    section: devel
    # Not a dependency, since Chrome, Edge and Firefox serve too.
    recommends: ["chromium | google-chrome-stable"]
    contents:
      - { src: LICENSE, dst: /usr/share/doc/flowctl/copyright }
      - { src: README.md, dst: /usr/share/doc/flowctl/README.md }
      - { src: docs/*.md, dst: /usr/share/doc/flowctl/docs/ }
      - { src: docs/images/*, dst: /usr/share/doc/flowctl/docs/images/ }
