#!/usr/bin/env bash
# install.sh REPOSITORY FOLDER
# Puts the program in FOLDER/bin. It comes from REPOSITORY's releases if one was made from this very source.
set -euo pipefail
repository=$1 folder=$2
scripts=$(dirname "$0")
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$scripts/../Cargo.toml" | head -n 1)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

archive_name() {
    local processor
    processor=$(uname -m | sed 's/arm64/aarch64/')
    case $(uname -s) in
        # Alpine has no glibc.
        Linux) getconf GNU_LIBC_VERSION >/dev/null 2>&1 && echo "levelaudit-$version-$processor-unknown-linux-gnu.tar.gz" ;;
        Darwin) echo "levelaudit-$version-$processor-apple-darwin.tar.gz" ;;
        MINGW* | MSYS*) echo "levelaudit-$version-x86_64-pc-windows-msvc.zip" ;;
        *) return 1 ;;
    esac
}

download() {
    curl --fail --silent --location --retry 2 --output "$scratch/$1" "$repository/releases/download/v$version/$1"
}

# macOS has only the second.
checksum() { { sha256sum 2>/dev/null || shasum -a 256; } <"$1" | cut -d ' ' -f 1; }

# A branch carries the version of its last release long after its code has moved on.
is_released() { download SOURCE && [ "$(cat "$scratch/SOURCE")" = "$(bash "$scripts/source-digest.sh")" ]; }

if ! { archive=$(archive_name) && is_released && download SHA256SUMS && download "$archive"; }; then
    echo "No prebuilt levelaudit was found for this version and system. Building it takes a few minutes." >&2
    bash "$scripts/build.sh" "$folder"
    exit
fi
if ! grep -qxF "$(checksum "$scratch/$archive")  $archive" "$scratch/SHA256SUMS"; then
    echo "error: $archive doesn't match its checksum, so it wasn't installed. Try again." >&2
    exit 2
fi
case $archive in
    *.zip) unzip -q "$scratch/$archive" -d "$scratch/unpacked" ;;
    *) mkdir "$scratch/unpacked" && tar -xzf "$scratch/$archive" -C "$scratch/unpacked" ;;
esac
mkdir -p "$folder/bin"
mv "$scratch"/unpacked/*/levelaudit* "$folder/bin"
