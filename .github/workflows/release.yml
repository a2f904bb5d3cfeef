# Builds the command, the Python wheels and the site for a tag, and keeps them as artifacts of the run.
# It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update && rustup default stable

      - name: Build the command
        env:
          # Otherwise users would have to install the Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
        run: cargo install --locked --path . --target "$TARGET" --root target/installed
      - name: Try it, and pack it
        run: |
          test "$(echo '7#|#@-$-.#|7#' | target/installed/bin/solve sokoban --format moves)" = rRR
          name=solve-$TARGET
          mkdir "$name" dist
          cp -R target/installed/bin/* README.md CHANGELOG.md LICENSE-* docs levels "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: solve-${{ matrix.target }}
          path: dist
          if-no-files-found: error

      - name: Build the wheel, which serves every supported Python
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --locked --out wheels
          manylinux: "2_28"
      - name: Try it
        run: |
          python -m pip install wheels/*.whl
          python -I -c 'import sokoban_klotski as sk; assert sk.Klotski("hengdao").solve().moves == 81'
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.target }}
          path: wheels
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup update stable --no-self-update && rustup default stable
      - run: rustup target add wasm32-unknown-unknown
      - run: bindings/wasm/build
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: target/site
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: target/npm
          if-no-files-found: error
