# Pushing a tag such as v0.1.0 publishes `referee` for Linux, macOS and Windows.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        include:
          - { arch: x86_64, runner: ubuntu-24.04 }
          - { arch: aarch64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    env:
      ARCH: ${{ matrix.arch }}
      # With --target, these flags leave the build's own macros and scripts alone.
      TARGET: ${{ matrix.arch }}-unknown-linux-gnu
      RUSTFLAGS: -C target-feature=+crt-static -C strip=symbols
    steps:
      - uses: actions/checkout@v7
      - name: Build
        run: |
          cargo build --release --locked --package referee --target "$TARGET"
          cp "target/$TARGET/release/referee" docs/reference/referee.1 .
      - name: Prove that it is static and plays
        run: |
          file referee | grep -E 'statically linked|static-pie linked'
          .ci/strength ./referee
      - name: Pack
        run: |
          mkdir dist
          tar -czf "dist/referee-$ARCH-linux.tar.gz" referee LICENSE referee.1
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.arch }}
          path: dist

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: aarch64-macos, runner: macos-15, rustflags: "" }
          - { name: x86_64-windows, runner: windows-2025, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: ${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.rustflags }} -C strip=symbols
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - name: Build
        run: cargo build --release --locked --package referee
      # The other suites test the sandbox of Linux. The runners have gcc and Python, but not all nine languages.
      - name: Test
        env:
          REFEREE_NO_SKIPS: "1"
        run: |
          cargo test --release --locked --workspace --lib
          cargo test --release --locked --package referee --test portable -- --skip every_language
          target/release/referee doctor
      - name: Pack
        run: |
          mkdir dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/referee-$NAME.zip" ./target/release/referee.exe LICENSE
          else
            tar -czf "dist/referee-$NAME.tar.gz" LICENSE -C target/release referee
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  publish:
    # A failure on Windows or macOS leaves out only that system's archive.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.linux.result == 'success' }}
    needs: [linux, others]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum referee-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --generate-notes referee-* SHA256SUMS
