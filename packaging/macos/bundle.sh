#!/usr/bin/env bash
# Builds target/Duolife.app on macOS, signed ad hoc. It needs cargo-about.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build --release --locked
packaging/notices/generate.sh
contents=target/Duolife.app/Contents
version="$(target/release/duolife --version | cut -d ' ' -f 2)"
rm -rf target/Duolife.app
mkdir -p "$contents/MacOS" "$contents/Resources"
cp target/release/duolife "$contents/MacOS/"
cp LICENSE target/THIRD-PARTY-NOTICES.txt "$contents/Resources/"
sips -s format icns packaging/duolife.png --out "$contents/Resources/duolife.icns"
sed "s/@VERSION@/$version/" packaging/macos/Info.plist >"$contents/Info.plist"
codesign --force --sign - target/Duolife.app
