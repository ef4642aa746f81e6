#!/usr/bin/env bash
# Prints a digest of all that the program is made from. It goes by content, since a ref such as `main` moves.
set -euo pipefail
cd "$(dirname "$0")/.."

# The program embeds pages and schemas from outside src.
files=$(find Cargo.toml Cargo.lock .cargo action/build.sh src docs kits examples schemas -type f | LC_ALL=C sort)
{
    echo "$files"
    git hash-object --no-filters --stdin-paths <<<"$files"
} | git hash-object --stdin
