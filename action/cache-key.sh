#!/usr/bin/env bash
# Prints the step output that names the binary in the cache. It goes by content, since a ref such as `main` moves,
# and `hashFiles` sees only the workspace.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

ingredients() {
    # A binary that was linked on one Linux may not start on an older one.
    cat /etc/os-release 2>/dev/null || true
    # The binary embeds pages and schemas from outside src.
    find Cargo.toml Cargo.lock .cargo action/build.sh src docs schemas -type f | LC_ALL=C sort |
        while IFS= read -r file; do
            echo "$file"
            cat "$file"
        done
}

digest=$(ingredients | git hash-object --stdin)
echo "key=levelaudit-$RUNNER_OS-$RUNNER_ARCH-$digest"
