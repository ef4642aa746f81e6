#!/usr/bin/env bash
# The action's audit. Its inputs come in the environment, so that none can be read as shell code.
set -uo pipefail

flags=(--config="$CONFIG" --out="$OUT" --format github)
[ "$STRICT" = true ] && flags+=(--strict)
if [ -z "$SINCE" ]; then
    exec levelaudit audit "${flags[@]}"
fi

# The usual checkout is shallow and lacks the base.
commit_of() { git rev-parse --verify --quiet --end-of-options "$1^{commit}"; }
if ! commit_of "$SINCE" >/dev/null && git fetch --quiet --depth=1 --end-of-options origin "${SINCE#origin/}"; then
    SINCE=$(commit_of FETCH_HEAD)
fi
levelaudit audit "${flags[@]}" --since="$SINCE"
status=$?

# The comparison is for the reviewer, and never changes the result.
base=$(mktemp -d)
if [ "$status" -lt 2 ] && git worktree add --quiet --detach "$base/tree" "$(commit_of "$SINCE")"; then
    levelaudit audit --config="$base/tree/$(git rev-parse --show-prefix)$CONFIG" --out="$base/reports" >/dev/null 2>&1
    if [ -f "$base/reports/audit.json" ]; then
        levelaudit diff -- "$base/reports" "$OUT" | tee "$OUT/diff.md" >>"$GITHUB_STEP_SUMMARY"
    fi
    git worktree remove --force "$base/tree"
fi
rm -rf "$base"
exit "$status"
