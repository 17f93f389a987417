name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian as root, where `make test` installs Chromium itself.
    container:
      image: golang:1.26-bookworm
      # The sandbox needs user namespaces, which Docker refuses otherwise.
      options: --init --shm-size 1g --privileged
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$PWD"
      - run: echo 0 >/proc/sys/kernel/apparmor_restrict_unprivileged_userns || true
      - run: .ci/run

  # The guard's reading of commands and paths, against the system's own zsh and folders.
  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      # The system's bash is 3.2, which lacks forms that the comparison with bash uses.
      - run: brew install bash
      - run: make build .tools/opa
      - run: go test ./policy/... ./bundles
      - run: make test-rego

  # The sandbox, undo and install. On macOS they count as untested until this has passed.
  macos-box:
    name: macOS sandbox, undo and install (untested)
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci --no-audit --no-fund
      - run: go test -count 1 -v ./test/e2e/sandbox
      - run: go test -count 1 ./test/e2e/undo
        if: ${{ !cancelled() }}
      - run: go test -count 1 -run 'Setup' ./test/e2e/install
        if: ${{ !cancelled() }}
