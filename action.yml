name: levelaudit
description: Stops a pull request that breaks a level, changes a released one or loses an ID.
inputs:
  config:
    description: The config file.
    default: config.toml
  since:
    description: The git revision to check identity against and to compare pacing with. Empty turns both off.
    default: ${{ github.event.pull_request.base.sha }}
  out:
    description: The folder for the reports.
    default: reports
  strict:
    description: Whether warnings fail the audit too.
    default: "false"
runs:
  using: composite
  steps:
    - name: Install levelaudit
      shell: bash
      run: |
        cargo install --quiet --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/levelaudit"
        echo "$RUNNER_TEMP/levelaudit/bin" >> "$GITHUB_PATH"
    - name: Audit the levels
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/audit.sh"
      env:
        CONFIG: ${{ inputs.config }}
        SINCE: ${{ inputs.since }}
        OUT: ${{ inputs.out }}
        STRICT: ${{ inputs.strict }}
