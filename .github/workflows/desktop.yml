name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, bin: .venv/bin, screen: xvfb-run -a }  # A build runs on its own glibc or a later one.
          - { os: windows-latest, bin: .venv/Scripts }
          - { os: macos-latest, bin: .venv/bin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install software OpenGL, since the runner has no graphics driver
        if: runner.os == 'Windows'
        uses: ssciwr/setup-mesa-dist-win@v2
      - name: Test
        run: ${{ runner.os == 'Linux' && '.ci/run' || 'python scripts/test.py' }}
      - name: Build
        run: ${{ matrix.screen }} ${{ matrix.bin }}/trisoul build
      - uses: actions/upload-artifact@v4
        with:
          name: trisoul-${{ matrix.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
