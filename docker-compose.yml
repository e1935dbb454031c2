# Tiltyard with PostgreSQL and Redis. docs/hosting.md says what to put in .env.
name: tiltyard

services:
  app:
    build: .
    restart: unless-stopped
    init: true
    environment:
      DATABASE_URL: postgres://tiltyard@db/tiltyard
      # Apart from the address, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
      REDIS_URL: redis://redis:6379
      TILTYARD_URL: ${TILTYARD_URL:-}
      TILTYARD_BEHIND_PROXY: ${TILTYARD_BEHIND_PROXY:-}
      TILTYARD_HOSTED: ${TILTYARD_HOSTED:-1}
      TILTYARD_ALLOWED_HOSTS: ${TILTYARD_ALLOWED_HOSTS:-}
      TILTYARD_SECRET_KEY: ${TILTYARD_SECRET_KEY:-}
      TZ: ${TZ:-UTC}
    ports:
      - ${TILTYARD_PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      # Backups, and the secret key.
      - data:/data
    depends_on:
      db:
        condition: service_healthy
      redis:
        condition: service_healthy

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tiltyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets up the volume answers on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tiltyard]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    user: redis
    # It only passes notices on, so it has nothing to keep.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
