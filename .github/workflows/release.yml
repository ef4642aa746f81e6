# Builds, tests and publishes a tag such as v1.2.3. docs/development.md says what has to be set up first.
name: Release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: The tag is the crate's version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked
      - run: python packaging/build ${{ matrix.target }} packages
      - run: python packaging/check packages
      - name: The sample packs give the same reports here as everywhere
        run: |
          python -m pip install packages/*.whl
          levelaudit --strict
          git diff --exit-code -- reports
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packages

  publish:
    needs: build
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: built
      - name: Gather the packages, and take their checksums
        run: |
          mkdir packages wheels
          # Every system made the same launcher for npm. The last copy, from Linux, stays.
          for folder in built/*; do cp "$folder"/* packages; done
          cp packages/*.whl wheels
          bash action/source-digest.sh >packages/SOURCE
          (cd packages && sha256sum -- * >../SHA256SUMS)
          mv SHA256SUMS packages
      - name: Publish on GitHub
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md says what is new." packages/*
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Publish on PyPI
        uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Publish on npm, with the launcher last so that its programs are there
        run: |
          for package in ./packages/levelaudit-{darwin,linux,win32}-*.tgz "./packages/levelaudit-${GITHUB_REF_NAME#v}.tgz"; do
            npm publish --access public "$package"
          done
