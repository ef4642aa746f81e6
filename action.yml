name: levelaudit
description: Stops a change that breaks a level, alters a released one or loses an ID.
inputs:
  config:
    description: The config file, from the workspace or absolute.
    default: config.toml
  since:
    description: The git revision to check identity against and to compare pacing with. Empty compares with nothing.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  out:
    description: The folder for the reports.
    default: reports
  strict:
    description: Whether warnings fail the audit too.
    default: "false"
runs:
  using: composite
  steps:
    - name: Name this build of levelaudit
      id: build
      shell: bash
      run: |
        bash "$GITHUB_ACTION_PATH/action/cache-key.sh" >> "$GITHUB_OUTPUT"
        echo "repository=$REPOSITORY" >> "$GITHUB_OUTPUT"
      # Taken here, before a step that uses another action can change it.
      env:
        REPOSITORY: ${{ github.server_url }}/${{ github.action_repository }}
    - name: Restore levelaudit
      id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/levelaudit/bin
        key: ${{ steps.build.outputs.key }}
    - name: Download or build levelaudit
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" "$REPOSITORY" "$RUNNER_TEMP/levelaudit"
      env:
        REPOSITORY: ${{ steps.build.outputs.repository }}
    # Saved now, because actions/cache on its own saves nothing from a job whose audit fails.
    - name: Save levelaudit
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/levelaudit/bin
        key: ${{ steps.build.outputs.key }}
    - name: Put levelaudit on the path
      shell: bash
      run: echo "$RUNNER_TEMP/levelaudit/bin" >> "$GITHUB_PATH"
    - name: Audit the levels
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/audit.sh"
      env:
        CONFIG: ${{ inputs.config }}
        SINCE: ${{ inputs.since }}
        OUT: ${{ inputs.out }}
        STRICT: ${{ inputs.strict }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
