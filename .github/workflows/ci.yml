# Tests every change, builds the addon for each platform and runs it there. A tag such as v1.2.3 also publishes.
# Once a week the tests run against the newest version of every host and SDK.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

concurrency:
  group: ${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Install the system's packages, and allow the tests their namespaces
        run: |
          sudo apt-get update
          node scripts/missing-packages.js | xargs sudo apt-get install -y --no-install-recommends
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Put conda on PATH, which fetches Caddy, ntfy and VS Code
        run: echo "$CONDA/condabin" >> "$GITHUB_PATH"
      - name: Take the newest hosts and SDKs
        if: github.event_name == 'schedule'
        run: node scripts/update-pins.js && git diff --unified=0 -- '*/package.json'
      - run: npm test
      - run: npm run test:hosts
        if: ${{ !cancelled() }}

  # The end-to-end tests need Linux. These do not.
  test-other-systems:
    if: github.event_name != 'schedule'
    env:
      # As in scripts/build.js.
      CARGO_PROFILE_DEV_STRIP: none
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - name: Check the files out as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: cargo test --locked
      - run: node scripts/build.js --dev
      - run: npm ci --ignore-scripts --no-audit --no-fund
        working-directory: __test__/hosts
      # The two that are left out run in the tests' sandbox, which needs Linux and tmux.
      - run: node --test --test-skip-pattern="with no surface|from the settings" __test__/library/library.test.js __test__/library/any-system.test.js

  build:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15 }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04 }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04 }
          - { platform: linux-x64-gnu, runner: ubuntu-24.04 }
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: win32-arm64-msvc, runner: windows-2025 }
          - { platform: win32-x64-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Install the target
        run: rustup target add "$(node -p 'require("./npm/${{ matrix.platform }}/package.json").napi.targets[0]')"
      - name: Install Zig
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install --requirement scripts/zig-requirements.txt
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - run: npm run addon -- ${{ matrix.platform }}
      - uses: actions/upload-artifact@v7
        with:
          name: addon-${{ matrix.platform }}
          path: dist/addons
          if-no-files-found: error

  pack:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v8
        with:
          pattern: addon-*
          merge-multiple: true
          path: dist/addons
      - name: Name the repository, which provenance is checked against
        run: npm pkg set repository.type=git repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - name: Name the server as the MCP registry will
        run: npm pkg set mcpName="io.github.$GITHUB_REPOSITORY"
      - run: npm run dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: |
            dist/*.tgz
            dist/marketplace.json
          if-no-files-found: error

  smoke:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04-arm, image: "node:20-buster-slim" }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm, image: "node:20-alpine" }
          - { platform: linux-x64-gnu, runner: ubuntu-24.04, image: "node:20-buster-slim" }
          - { platform: linux-x64-musl, runner: ubuntu-24.04, image: "node:20-alpine" }
          - { platform: win32-arm64-msvc, runner: windows-11-arm }
          - { platform: win32-x64-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    env:
      SMOKE: >-
        npm install --prefix trial --offline --no-audit
        ./dist/ask-user-more-[0-9]*.tgz ./dist/ask-user-more-${{ matrix.platform }}-[0-9]*.tgz
        && node scripts/smoke.js trial/node_modules/ask-user-more
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - name: Install the tarballs and answer a question
        if: ${{ !matrix.image }}
        run: eval "$SMOKE"
      # Buster has the oldest glibc that the packages promise.
      - name: Install the tarballs and answer a question, in a container
        if: ${{ matrix.image }}
        run: docker run --rm --volume "$PWD:/project" --workdir /project ${{ matrix.image }} sh -c "$SMOKE"

  publish:
    if: github.ref_type == 'tag'
    needs: [test, test-other-systems, smoke]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          # Its npm is new enough for trusted publishing, which needs no token.
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - name: Publish the addons, then the package that needs them
        run: |
          version=$(node -p 'require("./package.json").version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "The tag is $GITHUB_REF_NAME, but package.json says $version." >&2
            exit 1
          fi
          for name in $(cd npm && printf '@ask-user-more/%s\n' *) ask-user-more; do
            # What an interrupted run has published is left as it is.
            if [ "$(npm view "$name@$version" version 2>/dev/null)" != "$version" ]; then
              file=${name#@}
              npm publish --access public "./dist/${file/\//-}-$version.tgz"
            fi
          done
      - name: Publish the Claude Code marketplace
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/marketplace.json --notes-file CHANGELOG.md
