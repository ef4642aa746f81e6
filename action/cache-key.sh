#!/usr/bin/env bash
# Prints the step output that names the program in the cache. `hashFiles` can't, since it sees only the workspace.
set -euo pipefail

source=$(bash "$(dirname "$0")/source-digest.sh")
# A program that was linked on one Linux may not start on an older one.
system=$({ cat /etc/os-release 2>/dev/null || true; } | git hash-object --stdin)
echo "key=levelaudit-$RUNNER_OS-$RUNNER_ARCH-$source-$system"
