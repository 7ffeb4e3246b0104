# docs/deployment.md says what goes in .env, and what the proxy in front needs.
name: pokerweb

x-logging: &logging
  driver: local # which rotates its files

x-site: &site
  build: .
  restart: unless-stopped
  init: true
  logging: *logging
  env_file:
    - path: .env # so that any other setting can go there too
      required: false
  environment:
    POKERWEB_SECRET_KEY: ${POKERWEB_SECRET_KEY:?put a long random key in .env}
    POKERWEB_ALLOWED_HOSTS: ${POKERWEB_ALLOWED_HOSTS:?put the site's host name in .env}
    POKERWEB_HTTPS: ${POKERWEB_HTTPS:-true}
    DATABASE_URL: postgres://pokerweb:${POSTGRES_PASSWORD:?put a random password in .env}@database:5432/pokerweb
    REDIS_URL: redis://redis:6379/0
    # Otherwise each process keeps the memory of the largest job that it has run.
    MALLOC_ARENA_MAX: 1
    MALLOC_MMAP_THRESHOLD_: 1048576
  volumes:
    - compiled:/cache
  depends_on:
    prepare:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  # Runs once at each start, before the rest: it migrates, and compiles the engine.
  prepare:
    <<: *site
    command: [pokerweb, prepare]
    restart: "no"
    depends_on:
      database:
        condition: service_healthy

  web:
    <<: *site
    command: [gunicorn, -c, "python:pokerweb.gunicorn", --bind, "0.0.0.0:8000"]
    ports:
      - 127.0.0.1:${POKERWEB_PORT:-8000}:8000 # for the proxy alone, whose headers are trusted
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz?pages", timeout=5)
      interval: 30s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *site
    command: [pokerweb, worker, "--concurrency=${POKERWEB_WORKER_PROCESSES:-5}"]
    scale: ${POKERWEB_WORKERS:-1}
    stop_signal: SIGQUIT # don't wait for a long job; the next worker to run takes it over
    healthcheck:
      test: [CMD-SHELL, "celery --broker $$REDIS_URL inspect ping --timeout 5 -d celery@$$(hostname)"]
      interval: 60s
      timeout: 20s
      start_period: 60s

  database:
    image: postgres:17
    logging: *logging
    restart: unless-stopped
    environment:
      POSTGRES_USER: pokerweb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a random password in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pokerweb]
      interval: 5s
      retries: 12

  # Nothing in it needs keeping. Only cached results expire, so only they are evicted.
  redis:
    image: redis:7
    logging: *logging
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  compiled:
  database:
