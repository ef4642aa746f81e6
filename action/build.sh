#!/usr/bin/env bash
# build.sh FOLDER
# Builds the program into FOLDER/bin, untouched by the Rust version and the flags that were chosen for the game.
set -euo pipefail
folder=$1
cd "$(dirname "$0")/.."
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS CARGO_BUILD_RUSTFLAGS CARGO_BUILD_TARGET

# A home of its own leaves the other toolchains as they are.
own_rustup() { RUSTUP_HOME=$folder-rustup RUSTUP_TOOLCHAIN=stable rustup "$@"; }

# Not `dist`, which takes minutes longer to build, and saves an audit only moments.
install=(cargo install --profile release --quiet --locked --force --path . --root "$folder")
if own_rustup toolchain install stable --profile minimal --no-self-update; then
    own_rustup run stable "${install[@]}"
elif command -v cargo >/dev/null; then
    echo "rustup can't install stable Rust here, so this machine's own cargo builds levelaudit."
    "${install[@]}"
else
    echo "error: building levelaudit needs Rust. Install it from https://rustup.rs, or use a released version." >&2
    exit 2
fi
