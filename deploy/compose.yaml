# docs/running.md says what this needs in ./.env and ./tls.
name: guandan

x-service: &service
  restart: unless-stopped
  # Rotated: while a part is down, the others say so several times a second.
  logging: {driver: local}

x-product: &product
  <<: *service
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  volumes: ["data:/data"]
  environment:
    DATABASE_URL: postgres://guandan@postgres/guandan
    # Not in the URL, where a / or a ? would have to be encoded.
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    REDIS_URL: redis://redis/0
    GUANDAN_PUBLIC_URL: ${GUANDAN_PUBLIC_URL:?}
    GUANDAN_ALLOWED_HOSTS: ${GUANDAN_ALLOWED_HOSTS:-}
    GUANDAN_API_ADDRESS_RATE: ${GUANDAN_API_ADDRESS_RATE:-}
    GUANDAN_API_TOKEN_RATE: ${GUANDAN_API_TOKEN_RATE:-}
    GUANDAN_BACKUPS_KEPT: ${GUANDAN_BACKUPS_KEPT:-}
    GUANDAN_METRICS_TOKEN: ${GUANDAN_METRICS_TOKEN:-}
    GUANDAN_TIME_ZONE: ${GUANDAN_TIME_ZONE:-}
    # Only the proxy can reach the web processes, and it overwrites these headers.
    FORWARDED_ALLOW_IPS: "*"

x-web: &web
  <<: *product
  command: guandan serve --web-only --host 0.0.0.0
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 5s
    start_period: 60s

x-celery: &celery
  <<: *product
  # A web process migrates the database before it answers.
  depends_on:
    web1: {condition: service_healthy}

services:
  web1: *web
  web2: *web
  clock:
    <<: *celery
    command: guandan celery worker -Q clock --pool solo
  jobs:
    <<: *celery
    command: guandan celery worker -Q jobs,backups --pool threads --concurrency 2
  beat:
    <<: *celery
    command: guandan celery beat
  proxy:
    <<: *service
    image: nginx:stable
    # nginx looks their addresses up only when it starts.
    depends_on:
      web1: {condition: service_started, restart: true}
      web2: {condition: service_started, restart: true}
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
  postgres:
    <<: *service
    image: postgres:17
    command: postgres -c max_connections=150
    environment:
      POSTGRES_USER: guandan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, guandan]
      interval: 5s
  redis:
    <<: *service
    image: redis:7
    command: redis-server --save ""

volumes:
  data:
  postgres:
