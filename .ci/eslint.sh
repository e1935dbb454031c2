#!/usr/bin/env bash
# Lints the JavaScript that eslint.config.mjs does not except. Takes a scratch folder.
set -euo pipefail

tools="$1/eslint"
npm install --silent --no-audit --no-fund --prefix "$tools" \
  eslint@9.39.5 @eslint/js@9.39.5 globals@17.15.1
# Beside the packages that it imports.
cp .ci/eslint.config.mjs "$tools"

lint() { "$tools/node_modules/.bin/eslint" --config "$tools/eslint.config.mjs" "$@"; }

git ls-files -z --cached --others --exclude-standard '*.js' '*.mjs' >"$tools/files"
mapfile -d '' files <"$tools/files"
lint --max-warnings 0 --no-warn-ignored "${files[@]}"
if lint --stdin --stdin-filename static/js/new.js <<<'undeclared();' >/dev/null; then
  echo "ESLint must refuse a fault in a new file." >&2
  exit 1
fi
