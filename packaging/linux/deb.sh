#!/usr/bin/env bash
# Builds target/debian/duolife_*.deb. It needs cargo-deb and cargo-about.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build --release --locked
extras=target/extras
rm -rf "$extras"
mkdir -p "$extras/man"
target/release/duolife man-pages "$extras/man"
gzip -9n "$extras"/man/*.1
for shell in bash fish zsh; do
  target/release/duolife completions "$shell" >"$extras/completions.$shell"
done
packaging/notices/generate.sh
cargo deb --no-build
