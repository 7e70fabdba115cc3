# A worker with its own PostgreSQL. Put POSTGRES_PASSWORD, SIGNALBOX_HTTP_TOKEN and the secrets that your definitions
# name into a file .env beside this one.
name: signalbox

x-signalbox: &signalbox
  build: {context: ., dockerfile: Containerfile}
  environment:
    SIGNALBOX_DATABASE_URL: postgresql://signalbox_owner@postgres/app
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}

services:
  postgres:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: signalbox_owner
      POSTGRES_DB: app
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, as the server that sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=signalbox_owner, --dbname=app]
      interval: 2s
      retries: 30

  migrate:
    <<: *signalbox
    command: [migrate]
    healthcheck: {disable: true}
    depends_on:
      postgres: {condition: service_healthy}

  worker:
    <<: *signalbox
    restart: unless-stopped
    env_file: [.env]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["spool:/var/lib/signalbox"]
    # It finishes its sends on SIGTERM. Killed before that, it leaves them ambiguous.
    stop_grace_period: 5m
    depends_on:
      migrate: {condition: service_completed_successfully}

volumes:
  database:
  spool:
