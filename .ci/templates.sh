#!/usr/bin/env bash
# Lints the templates and checks their layout, but for those older than this check.
# Add nothing to that list, and take off a file that goes. `--reformat` lays them out instead.
set -euo pipefail

mapfile -t new < <(find templates -name '*.html' | grep -vxFf .ci/unchecked-templates.txt)
uv run djlint --lint "${1:---check}" "${new[@]}"
if uv run djlint --quiet --lint - <<<'<div><p>Never closed</div>' >/dev/null 2>&1; then
  echo "djlint must refuse a fault in a new template." >&2
  exit 1
fi
