name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache-dependency-path: |
            go.sum
            .ci/tools/go.sum
      # Ubuntu otherwise denies Chromium its sandbox, and the browser test fails.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  build:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      # A release gets the newest fixes to Go, and nothing from a cache.
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache: false
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
          use-cache: false
      - run: bash .ci/release
      - name: Play a race with the Linux binary, in an empty root
        run: |
          tar -xzf dist/*-linux-amd64.tar.gz -C "$RUNNER_TEMP" --strip-components=1
          go test -exec 'sudo -E' ./bot/internal/harness/program -run 'ThreeRacers|TimeZones|Backup' -binary "$RUNNER_TEMP/jehu" -empty-root
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error

  # Only this job may write, and it runs none of the checkout's code.
  publish:
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
