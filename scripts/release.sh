#!/usr/bin/env bash
# Builds the release archives into dist/. Usage: scripts/release.sh VERSION
set -euo pipefail

version=${1:?give the version, such as v1.0.0}
cd "$(dirname "$0")/.."
rm -rf dist
mkdir dist

for os in linux darwin windows; do
  for arch in amd64 arm64; do
    name=skillatlas_${version}_${os}_${arch}
    mkdir "dist/$name"
    CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
      go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/skillatlas
    cp -R LICENSE README.md docs "dist/$name/"
    cp index/text/third-party/scowl-*/LICENSE.txt "dist/$name/LICENSE-SCOWL.txt"
    if [ "$os" = windows ]; then
      (cd dist && zip -qr "$name.zip" "$name")
    else
      tar -C dist -czf "dist/$name.tar.gz" "$name"
    fi
    rm -r "dist/$name"
  done
done

(cd dist && shasum -a 256 skillatlas_* >SHA256SUMS)
ls dist
