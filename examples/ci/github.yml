# Save as .github/workflows/levels.yml. OWNER is the account that hosts levelaudit for you.
name: Levels
on:
  pull_request:
  merge_group:
  # A run on the default branch also caches the tool for every pull request.
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/levelaudit@main
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: level-reports
          path: reports
