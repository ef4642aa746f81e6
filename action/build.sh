#!/usr/bin/env bash
# Builds the tool, untouched by the Rust version and the flags that the workflow chose for its game.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS CARGO_BUILD_RUSTFLAGS CARGO_BUILD_TARGET

# A home of its own leaves the job's toolchains as they are.
own_rustup() { RUSTUP_HOME=$RUNNER_TEMP/levelaudit-rustup RUSTUP_TOOLCHAIN=stable rustup "$@"; }

# Not `dist`, which takes minutes longer to build whenever the cache misses, and saves an audit only moments.
install=(cargo install --profile release --quiet --locked --force --path . --root "$RUNNER_TEMP/levelaudit")
if own_rustup toolchain install stable --profile minimal --no-self-update; then
    own_rustup run stable "${install[@]}"
else
    echo "rustup can't install stable Rust here, so the runner's own cargo builds levelaudit."
    "${install[@]}"
fi
