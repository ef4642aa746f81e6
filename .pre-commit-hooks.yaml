- id: levelaudit
  name: Audit the levels
  # Reports that got committed would fail the hook whenever it changed them.
  entry: action/hook.sh --playouts 0 --no-reports
  language: script
  # pre-commit leaves deleted files out of its list, and skips a hook whose list is empty.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
