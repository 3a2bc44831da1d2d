# An image with flowctl, the headless shell and your flows. Build it in the folder of flowctl.yaml.
FROM golang:1.26-trixie AS build
ARG FLOWCTL_VERSION=latest
RUN CGO_ENABLED=0 go install -trimpath "github.com/flowctl/flowctl/cmd/flowctl@${FLOWCTL_VERSION}"

FROM debian:trixie-slim
COPY --from=build /go/bin/flowctl /usr/local/bin/flowctl
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates fonts-liberation tini \
    && flowctl install shell \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /suite
COPY flowctl.yaml ./
COPY flows ./flows

# tini reaps the browser's child processes. As root, the browser runs without its sandbox.
ENTRYPOINT ["tini", "--", "flowctl"]
CMD ["run", "--browser", "shell"]
