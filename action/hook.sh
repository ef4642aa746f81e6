#!/usr/bin/env bash
# The hook of the pre-commit framework. That keeps a clone for each version, and the first run installs the program there.
set -euo pipefail
clone=$(cd "$(dirname "$0")/.." && pwd)
folder=$clone/target/hook

if [ ! -x "$folder/bin/levelaudit" ]; then
    (
        # Git points a hook at the repository that is being committed to.
        for variable in $(git rev-parse --local-env-vars); do unset "$variable"; done
        repository=$(git -C "$clone" remote get-url origin | sed -E 's|^git@([^:]+):|https://\1/|; s|(\.git)?/?$||')
        bash "$clone/action/install.sh" "$repository" "$folder"
    )
fi
exec "$folder/bin/levelaudit" "$@"
