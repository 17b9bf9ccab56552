name: Test and package

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The packages are tested on Node 24, which Electron 45 has. The command line also supports Node 20.
  oldest-node:
    runs-on: ubuntu-22.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: '20.19'
      - run: npm ci
      - run: npx vitest run --project core
        env:
          CI: 'false'

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, app: dist/linux-unpacked, program: fubi }
          - { os: macos-latest, app: dist/mac-arm64, program: Fubi.app/Contents/MacOS/Fubi }
          - { os: windows-latest, app: dist/win-unpacked, program: Fubi.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24

      # The checkout, the libraries and the installed app all go under this folder.
      - name: Move into a Chinese user folder
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $user = 'C:\Users\测试 作者'
          New-Item -ItemType Directory "$user\AppData\Roaming", "$user\AppData\Local\Temp" | Out-Null
          git clone --quiet . "$user\fubi"
          "USERPROFILE=$user", "APPDATA=$user\AppData\Roaming", "LOCALAPPDATA=$user\AppData\Local",
          "TEMP=$user\AppData\Local\Temp", "TMP=$user\AppData\Local\Temp", "CHECKOUT=$user\fubi" |
            Add-Content -Encoding utf8 $env:GITHUB_ENV

      - name: Find Chrome, and a way to show windows
        run: |
          case $RUNNER_OS in
            Linux)
              sudo apt-get update -qq && sudo apt-get install -y -qq xvfb fonts-noto-cjk libsecret-1-0
              Xvfb :99 -screen 0 1600x1000x24 >/dev/null 2>&1 &
              echo DISPLAY=:99 >>"$GITHUB_ENV" ;;
            macOS) echo 'FUBI_CHROMIUM=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' >>"$GITHUB_ENV" ;;
            Windows) echo 'FUBI_CHROMIUM=C:/Program Files/Google/Chrome/Application/chrome.exe' >>"$GITHUB_ENV" ;;
          esac

      - name: Install
        working-directory: ${{ env.CHECKOUT || '.' }}
        run: npm ci && npx install-electron

      - name: Lint and check types
        if: runner.os == 'Linux'
        run: npm run lint && npm run typecheck

      - name: Test
        working-directory: ${{ env.CHECKOUT || '.' }}
        # Without CI=true, a suite whose books or programs a runner lacks is skipped, and says so.
        env:
          CI: 'false'
        run: npm test && npm run test:desktop

      - name: Package, and run the chapter loop in each package
        working-directory: ${{ env.CHECKOUT || '.' }}
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
          FUBI_PACKAGE: ${{ matrix.app }}
          FUBI_PACKAGE_PROGRAM: ${{ matrix.program }}
          FUBI_GIT_INSTALL: '1'
        run: |
          npm run package -- --publish never
          npx vitest run --project system tests/system/packages.test.ts
          mkdir "$GITHUB_WORKSPACE/packages" && cp dist/fubi-* "$GITHUB_WORKSPACE/packages"

      - uses: actions/upload-artifact@v4
        with:
          name: fubi-${{ matrix.os }}
          path: packages
