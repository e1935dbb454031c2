#!/usr/bin/env bash
# Lints and type-checks the JavaScript, but for files older than each check. Takes a scratch folder.
set -euo pipefail

tools="$1/javascript"
npm install --silent --no-audit --no-fund --prefix "$tools" \
  eslint@9.39.5 @eslint/js@9.39.5 globals@17.15.1 typescript@5.9.3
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

# tsc also checks whatever a file imports, so what it says of the older files is left out.
# Add nothing to that list, and take off a file that goes.
type_faults() {
  "$tools/node_modules/.bin/tsc" --checkJs --strict --noEmit --target es2023 --module es2022 \
    --pretty false "$@" >"$tools/said" || [[ -s $tools/said ]] || echo "tsc did not run."
  grep -v '^ ' "$tools/said" | grep -vFf <(sed 's/$/(/' .ci/untyped-scripts.txt) || true
}

mapfile -t typed < <(find static/js -name '*.js' | grep -vxFf .ci/untyped-scripts.txt)
if faults=$(type_faults "${typed[@]}") && [[ -n $faults ]]; then
  echo "$faults" >&2
  exit 1
fi
echo 'export const untyped = (value) => value;' >"$tools/new.js"
if [[ $(type_faults "$tools/new.js") != *TS7006* ]]; then
  echo "tsc must refuse a new file that has no types." >&2
  exit 1
fi
