# An arena, a worker, PostgreSQL and Redis. docs/how-to/containers.md says how to use it.
name: codearena

x-codearena: &codearena
  image: codearena
  pull_policy: never
  environment:
    CODEARENA_DATABASE_URL: postgres://arena:${ARENA_PASSWORD:?Put one of letters and digits in .env}@postgres/arena
    CODEARENA_BROKER_URL: redis://:${ARENA_PASSWORD}@redis/0
    CODEARENA_PUBLIC_URL: ${CODEARENA_PUBLIC_URL:-http://127.0.0.1:8000}
    CODEARENA_TRUSTED_PROXY: ${CODEARENA_TRUSTED_PROXY:-}
  # The sandbox traces only its own children, which takes no capability.
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  arena:
    <<: *codearena
    build:
      context: .
      dockerfile: Containerfile
      args:
        LANGUAGES: ${LANGUAGES:-all}
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["home:/data"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health')"]
      interval: 5s
      start_period: 2m

  worker:
    <<: *codearena
    command: [worker]
    depends_on:
      arena: {condition: service_healthy}  # which has migrated the database

  # The version of the image's pg_dump, which `backup` runs.
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${ARENA_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, arena]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, "", --requirepass, "${ARENA_PASSWORD}"]
    restart: unless-stopped

volumes:
  home:
  database:
