# Save as .github/workflows/levels.yml. OWNER is the account that hosts levelaudit for you.
# Make `audit` the required check: a share passes whatever it finds.
name: Levels
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  tool:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/cache@v4
        with:
          path: tool
          key: levelaudit-${{ github.run_id }}
          restore-keys: levelaudit-
      # Cargo skips a build that is cached.
      - run: cargo install --locked --git https://github.com/OWNER/levelaudit --root tool levelaudit
      - uses: actions/upload-artifact@v4
        with:
          name: tool
          path: tool/bin/levelaudit
  share:
    needs: tool
    runs-on: ubuntu-latest
    strategy:
      matrix:
        share: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: tool
          path: ${{ runner.temp }}
      # Install and build what your engine needs here.
      - run: |
          chmod +x "$RUNNER_TEMP/levelaudit"
          "$RUNNER_TEMP/levelaudit" --shard ${{ matrix.share }}/${{ strategy.job-total }} --out shares
      - uses: actions/upload-artifact@v4
        with:
          name: share-${{ matrix.share }}
          path: shares
  audit:
    needs: share
    # A required check that is skipped counts as passed, so it has to run, and fail, when a share is missing.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/found
          merge-multiple: true
      - env:
          SINCE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          chmod +x "$RUNNER_TEMP/found/levelaudit"
          "$RUNNER_TEMP/found/levelaudit" --merge "$RUNNER_TEMP/found" --since "$SINCE" --format github
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: level-reports
          path: reports
