#!/usr/bin/env bash
# Validates docker-compose.yml, which needs no container engine. Takes a scratch folder.
set -euo pipefail

if docker compose version &>/dev/null; then
  compose=(docker compose)
elif command -v docker-compose >/dev/null; then
  compose=(docker-compose)
elif command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$1/compose" --channel conda-forge docker-compose
  compose=("$1/compose/bin/docker-compose")
else
  echo "Install Docker Compose, or micromamba to fetch it." >&2
  exit 1
fi

check() { "${compose[@]}" --env-file /dev/null config --quiet; }

POSTGRES_PASSWORD=$RANDOM check
if POSTGRES_PASSWORD='' check 2>/dev/null; then
  echo "docker-compose.yml must not start without a database password." >&2
  exit 1
fi
