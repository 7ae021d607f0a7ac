#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image. The Node that apt has there is far too old.
set -euo pipefail

NODE_VERSION=22.22.3
# Of bin/node, the only file taken from the archive.
NODE_SHA256=e6ec2c188d83d813f81f2de8aea084d74dce603ac1abedd0a30ad941b10087b2
NODE_MIRROR=${NODE_MIRROR:-https://nodejs.org/dist}

root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
[ -d "$root/source" ] || root=/autograder

if ! command -v curl >/dev/null; then
  apt-get update
  apt-get install -y curl ca-certificates
fi

download=$(mktemp -d)
trap 'rm -rf "$download"' EXIT
release=node-v$NODE_VERSION-linux-x64
curl -fsSL --retry 3 -o "$download/node.tar.gz" "$NODE_MIRROR/v$NODE_VERSION/$release.tar.gz"
tar -xzOf "$download/node.tar.gz" "$release/bin/node" >"$download/node"
if ! echo "$NODE_SHA256  $download/node" | sha256sum --check --status; then
  echo "The Node from $NODE_MIRROR does not have the checksum in setup.sh. Nothing was installed." >&2
  exit 1
fi
install -D -m 755 "$download/node" "$root/node/bin/node"
"$root/node/bin/node" --version
