# docs/deployment.md says how to start it. Settings come from a file named .env beside this one.
name: topwords

x-workbench: &workbench
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://topwords@database/topwords
    # Outside the URL, a password may hold any character.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a long random password in docker/.env}
    REDIS_URL: redis://broker:6379/0
    TOPWORDS_HOSTS: ${TOPWORDS_HOSTS:?name this server in docker/.env}
    # The port is open to this machine alone, so whoever connects is the proxy.
    TOPWORDS_PROXY: ${TOPWORDS_PROXY-*}
    TOPWORDS_TIME_ZONE: ${TOPWORDS_TIME_ZONE:-UTC}
    TOPWORDS_LOG_LEVEL: ${TOPWORDS_LOG_LEVEL:-INFO}
  volumes:
    - data:/data
    - kernels:/kernels
  logging:
    driver: local # It rotates its files.

services:
  web:
    <<: *workbench
    command: [topwords, serve, --host, 0.0.0.0, --no-browser, --no-workers]
    ports: ["127.0.0.1:8765:8765"]
    depends_on:
      database: { condition: service_healthy }
      broker: { condition: service_healthy }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.build_opener(r.ProxyHandler({})).open("http://127.0.0.1:8765/health?only=pages")
      interval: 10s
      timeout: 5s
      start_period: 2m

  worker:
    <<: *workbench
    command: [topwords, worker]
    cpu_shares: 256 # A quarter of the usual weight, so that pages come first.
    depends_on:
      web: { condition: service_healthy } # It brings the database up to date.
    healthcheck:
      test: [CMD, topwords, worker, --check]
      interval: 30s
      timeout: 20s
      start_period: 1m

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: topwords
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the server that sets up a new database answers only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, topwords]
      interval: 5s
      start_period: 1m

  broker:
    image: redis:7
    restart: unless-stopped
    # It holds nothing but the ids of waiting jobs, which the database has too.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  kernels:
  database:
