#!/usr/bin/env bash
# Runs the README's commands, and the reference's command for a hall with no internet, word for
# word, in a copy of the source and with only Debian's own Python. Takes a scratch folder. Any more
# arguments go to the tests.
set -euo pipefail

source .ci/services.sh
copy="$1/newcomer"
mkdir "$copy"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$copy"
cd "$copy"
export PATH=/usr/sbin:/usr/bin:/sbin:/bin TILTYARD_DATA="$copy/data" TILTYARD_HOST=127.0.0.1

# Runs that line until the practice campaign's Herald answers.
serves() {
  local port server
  port=$(free_port)
  setsid bash -c "$1 --no-browser --port $port" >serve.log 2>&1 &
  server=$!
  until curl -sf --noproxy '*' -o /dev/null "http://127.0.0.1:$port/c/practice/herald"; do
    if ! kill -0 "$server" 2>/dev/null || ((SECONDS > 900)); then
      cat serve.log >&2
      kill -- "-$server"
      return 1
    fi
    sleep 0.5
  done
  kill -- "-$server"
  wait "$server" || true
}

serves "$(grep '^python3 .* serve --demo$' README.md)"
if ls .venv/bin | grep -Ex 'pytest|playwright|mypy|ruff'; then
  echo "Running the app must not install the test tools." >&2
  exit 1
fi

# With no network but loopback, and with what would send `uv run` back to the internet.
touch pyproject.toml
game_day=$(grep -o '\.venv/bin/tiltyard serve' docs/reference.md | head -n 1)
export -f serves free_port
unshare --map-root-user --net bash -ec 'ip link set lo up; serves "$0"' "$game_day"

unset TILTYARD_HOST
tests=$(grep '^python3 .* pytest$' README.md)
bash -c "$tests \"\$@\"" tests "${@:2}"
