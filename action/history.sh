#!/usr/bin/env bash
# Fetches the history that a shallow checkout and its submodules lack. If that fails, the audit says what to do.
set -uo pipefail

# Without the files' contents, which for a game can be huge. Git fetches the few that the audit reads.
# shellcheck disable=SC2016 # It runs in each repository.
deepen='if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
    git fetch --quiet --no-tags --no-recurse-submodules --unshallow --filter=blob:none origin \
        $(cat "$(git rev-parse --git-path shallow)") || true
fi'

cd "$(dirname -- "$CONFIG")" || exit
sh -c "$deepen"
git submodule --quiet foreach --recursive "$deepen"
