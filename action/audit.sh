#!/usr/bin/env bash
# The action's audit. Its inputs come in the environment, so that none can be read as shell code.
set -uo pipefail
scripts=$(dirname "$0")

flags=(--config="$CONFIG" --out="$OUT" --format github)
case $STRICT in
    true | True | TRUE) flags+=(--strict) ;;
    false | False | FALSE | "") ;;
    *)
        echo "::error title=levelaudit::The input 'strict' must be true or false."
        exit 2
        ;;
esac

base=$(bash "$scripts/base.sh") || exit 2
# With nothing to compare with, the checkout's own history still shows a lock that was lost.
if [ -n "$base" ]; then
    flags+=(--since="$base")
elif git -C "$(dirname -- "$CONFIG")" rev-parse --verify --quiet HEAD >/dev/null 2>&1; then
    flags+=(--since=HEAD)
fi

errors=$(mktemp)
trap 'rm -f "$errors"' EXIT
levelaudit audit "${flags[@]}" 2>"$errors"
status=$?
# Only a pack with no lock needs the whole history, and the audit says so before it solves anything.
if [ "$status" = 2 ] && grep -q "has no lock, and this shallow clone" "$errors"; then
    bash "$scripts/history.sh"
    levelaudit audit "${flags[@]}"
    status=$?
else
    cat "$errors" >&2
fi

# The comparison is for the reviewer, and never changes the result.
if [ -n "$base" ] && [ "$status" -lt 2 ]; then
    if levelaudit diff --config="$CONFIG" -- "$base" "$OUT" >"$OUT/diff.md"; then
        cat "$OUT/diff.md" >>"$GITHUB_STEP_SUMMARY"
    else
        rm -f "$OUT/diff.md"
        echo "::notice title=levelaudit::The earlier levels can't be audited, so the summary has no diff."
    fi
fi
exit "$status"
