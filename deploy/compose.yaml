# Needs GUANDAN_PUBLIC_URL (https://…) and POSTGRES_PASSWORD, and fullchain.pem and privkey.pem in ./tls.
# `docker compose logs web1` shows the link that creates the first organiser.
name: guandan

x-product: &product
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  volumes: ["data:/data"]
  environment:
    DATABASE_URL: postgres://guandan:${POSTGRES_PASSWORD:?}@postgres/guandan
    REDIS_URL: redis://redis/0
    GUANDAN_PUBLIC_URL: ${GUANDAN_PUBLIC_URL:?}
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
    command: celery -A config worker -Q clock --pool solo
  jobs:
    <<: *celery
    command: celery -A config worker -Q jobs,backups --pool threads --concurrency 2
  beat:
    <<: *celery
    command: celery -A config beat
  proxy:
    image: nginx:stable
    restart: unless-stopped
    depends_on: [web1, web2]
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_connections=150
    environment:
      POSTGRES_USER: guandan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, guandan]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  data:
  postgres:
