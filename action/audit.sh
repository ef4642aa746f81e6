#!/usr/bin/env bash
# The action's audit. Its inputs come in the environment, so that none can be read as shell code.
set -uo pipefail

flags=(--config="$CONFIG" --out="$OUT" --format github)
[ "$STRICT" = true ] && flags+=(--strict)

base=$(bash "$(dirname "$0")/base.sh") || exit 2
if [ -z "$base" ]; then
    exec levelaudit audit "${flags[@]}"
fi
levelaudit audit "${flags[@]}" --since="$base"
status=$?

# The comparison is for the reviewer, and never changes the result.
if [ "$status" -lt 2 ]; then
    if levelaudit diff --config="$CONFIG" -- "$base" "$OUT" >"$OUT/diff.md"; then
        cat "$OUT/diff.md" >>"$GITHUB_STEP_SUMMARY"
    else
        rm -f "$OUT/diff.md"
        echo "::notice title=levelaudit::The earlier levels can't be audited, so the summary has no diff."
    fi
fi
exit "$status"
