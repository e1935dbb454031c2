# A throw-away PostgreSQL and Redis on loopback. Source this, and call stop_services on exit.

free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

postgres_tool() {
  local bin as=()
  bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
  # PostgreSQL refuses to run as root.
  if ((EUID == 0)); then as=(runuser -u postgres --); fi
  (cd "$services" && "${as[@]}" "$bin/$1" --pgdata "$services/postgres" "${@:2}")
}

start_services() {
  local port
  services=$(mktemp -d)
  if ((EUID == 0)); then chown postgres "$services"; fi

  port=$(free_port)
  postgres_tool initdb --username postgres --auth trust --encoding UTF8 --locale C.UTF-8 \
    --no-sync >/dev/null
  postgres_tool pg_ctl start --silent --wait --log "$services/postgres.log" \
    --options "-h 127.0.0.1 -p $port -k $services -c fsync=off"
  export TEST_DATABASE_URL="postgres://postgres@127.0.0.1:$port/postgres"

  port=$(free_port)
  redis-server --bind 127.0.0.1 --port "$port" --dir "$services" --save '' >"$services/redis.log" &
  redis_pid=$!
  export TEST_REDIS_URL="redis://127.0.0.1:$port"
  for _ in {1..100}; do
    if redis-cli -h 127.0.0.1 -p "$port" ping &>/dev/null; then return; fi
    sleep 0.1
  done
  cat "$services/redis.log" >&2
  return 1
}

stop_services() {
  [[ -n ${services:-} ]] || return 0
  if [[ -n ${redis_pid:-} ]]; then kill "$redis_pid" && wait "$redis_pid" || true; fi
  postgres_tool pg_ctl stop --silent --mode immediate || true
  rm -rf "$services"
}
