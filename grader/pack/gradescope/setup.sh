#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image. The Node that apt has there is far too old.
set -euo pipefail

NODE_VERSION=22.22.3
NODE_MIRROR=${NODE_MIRROR:-https://nodejs.org/dist}

root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
[ -d "$root/source" ] || root=/autograder

give_up() {
  echo "setup.sh: $1 No Node was installed." >&2
  exit 1
}

case $(uname -m) in
  x86_64) release=node-v$NODE_VERSION-linux-x64 ;;
  aarch64) release=node-v$NODE_VERSION-linux-arm64 ;;
  *) give_up "This image is for $(uname -m), and the autograder needs x86_64 or aarch64." ;;
esac

if ! command -v curl >/dev/null; then
  apt-get update
  apt-get install -y curl ca-certificates
fi

download=$(mktemp -d)
trap 'rm -rf "$download"' EXIT
cd "$download"
from=$NODE_MIRROR/v$NODE_VERSION
for file in SHASUMS256.txt "$release.tar.gz"; do
  curl -fsSL --retry 3 -o "$file" "$from/$file" ||
    give_up "Could not download $from/$file. Build again, or change NODE_MIRROR."
done
# This also fails if the list does not name the archive.
sha256sum --check --ignore-missing --status SHASUMS256.txt ||
  give_up "$release.tar.gz does not have the checksum in $from/SHASUMS256.txt."

tar -xzOf "$release.tar.gz" "$release/bin/node" >node
install -D -m 755 node "$root/node/bin/node"
"$root/node/bin/node" --version

# An assignment with compiled packages gets them in a Python of its own.
if [ -f "$root/source/requirements.txt" ]; then
  if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    apt-get install -y python3-venv
  fi
  umask 022
  python3 -m venv "$root/python"
  if ! "$root/python/bin/python3" -m pip install -r "$root/source/requirements.txt"; then
    echo "setup.sh: this image's Python cannot install requirements.txt. Choose a newer image, or pack with --python." >&2
    exit 1
  fi
fi
