name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-24.04, python: "3.11", bundle: dist/Plyground/plyground}
          - {os: windows-latest, python: "3.13", bundle: dist/Plyground/plyground-cli.exe}
          - {os: macos-latest, python: "3.13", bundle: dist/Plyground.app/Contents/MacOS/Plyground}
          - {os: macos-26-intel, python: "3.13", bundle: dist/Plyground.app/Contents/MacOS/Plyground}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install the packages
        run: python run.py --install test,bundle
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          .venv/bin/python -c "from controller.qt_check import install_line; print(install_line())" | xargs sudo
      - name: Bundle
        run: python run.py --bundle
      - name: Try the bundle
        run: ${{ matrix.bundle }} -P -c "import runpy; runpy.run_path('.ci/check_installed.py')"
      - uses: actions/upload-artifact@v4
        with:
          name: Plyground-${{ matrix.os }}
          path: dist/Plyground-*
      - name: Test
        if: ${{ !cancelled() }}
        run: python run.py --test
