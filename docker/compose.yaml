# A hospital's site: see docs/hospital.md. `./new-env URL` writes the secrets, of which none has a default.
name: maneuvra

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # which rotates

x-health: &health
  interval: 15s
  timeout: 15s
  start_period: 2m

x-maneuvra: &maneuvra
  <<: *service
  image: maneuvra
  pull_policy: never # it is built here, by the service `migrate`
  init: true
  cap_drop: [ALL]
  env_file: .env
  environment:
    MANEUVRA_URL: ${MANEUVRA_URL:?run docker/new-env}
    MANEUVRA_SECRET_KEY: ${MANEUVRA_SECRET_KEY:?run docker/new-env}
    MANEUVRA_PROXIES: &proxy-address 172.30.77.2
    DATABASE_URL: postgres://maneuvra:${POSTGRES_PASSWORD:?run docker/new-env}@postgres:5432/maneuvra
    REDIS_URL: redis://:${REDIS_PASSWORD:?run docker/new-env}@redis:6379/0
    MANEUVRA_S3_URL: http://store:8333/maneuvra
    MANEUVRA_S3_ACCESS_KEY: ${MANEUVRA_S3_ACCESS_KEY:?run docker/new-env}
    MANEUVRA_S3_SECRET_KEY: ${MANEUVRA_S3_SECRET_KEY:?run docker/new-env}
  networks: [default, back]
  depends_on:
    migrate: { condition: service_completed_successfully }

x-web: &web
  <<: *maneuvra
  command: [maneuvra, web, --bind, "0.0.0.0:8000"]
  networks: [front, back]
  healthcheck:
    <<: *health
    test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/readyz')"]

x-background: &background
  <<: *maneuvra
  healthcheck:
    <<: *health
    test: [CMD, sh, -c, "find /data/heartbeat -mmin -2 | grep -q ."]

services:
  proxy:
    <<: *service
    image: caddy:2.11
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      MANEUVRA_URL: ${MANEUVRA_URL:?run docker/new-env}
      TLS: ${TLS:-internal}
      UPSTREAMS: web-1:8000 web-2:8000
    ports: ["80:80", "${HTTPS_PORT:-443}:${HTTPS_PORT:-443}"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./certificates:/certificates:ro
      - proxy:/data
    networks:
      front: { ipv4_address: *proxy-address }
    healthcheck:
      <<: *health
      test: [CMD, nc, -z, 127.0.0.1, "${HTTPS_PORT:-443}"]

  web-1: *web
  web-2: *web

  worker-cpu:
    <<: *background
    command: [maneuvra, worker, cpu, --processes, "2"]

  # Long work. It needs no GPU; compose.gpu.yaml gives it one.
  worker-gpu:
    <<: *background
    command: [maneuvra, worker, "gpu,bulk"]

  scheduler:
    <<: *background
    command: [maneuvra, scheduler]

  migrate:
    <<: *maneuvra
    build: { context: .., dockerfile: docker/Dockerfile }
    pull_policy: build
    command: [maneuvra, migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
      store: { condition: service_healthy }

  postgres:
    <<: *service
    image: postgres:15
    # Its log would otherwise quote the values of each statement that fails.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse, -c, max_connections=200]
    environment:
      POSTGRES_USER: maneuvra
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run docker/new-env}
    shm_size: 256mb
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [back]
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, maneuvra]

  # It keeps nothing: the scheduler sends lost messages again.
  redis:
    <<: *service
    image: redis:7.2
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?run docker/new-env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run docker/new-env}
    networks: [back]
    healthcheck:
      <<: *health
      test: [CMD, sh, -c, "redis-cli ping | grep -q PONG"]

  # Only its S3 port asks for keys, so the others stay inside the container.
  # SeaweedFS never flushes what S3 clients write. With this attribute on its folder, the kernel flushes every write.
  store-disk:
    <<: *service
    restart: "no"
    image: debian:bookworm-slim
    command: [chattr, -R, +S, /data]
    volumes: ["store:/data"]
    network_mode: none

  store:
    <<: *service
    depends_on:
      store-disk: { condition: service_completed_successfully }
    image: chrislusf/seaweedfs:4.18
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.peers=none
      - -master.volumeSizeLimitMB=1024
      - -volume.max=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: ${MANEUVRA_S3_ACCESS_KEY:?run docker/new-env}
      AWS_SECRET_ACCESS_KEY: ${MANEUVRA_S3_SECRET_KEY:?run docker/new-env}
    volumes: ["store:/data"]
    networks: [back]
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]

networks:
  front:
    ipam:
      config: [{ subnet: 172.30.77.0/24, ip_range: 172.30.77.128/25 }]
  back:
    internal: true

volumes:
  proxy:
  postgres:
  store:
