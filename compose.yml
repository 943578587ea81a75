# Two replicas on PostgreSQL, in Socket Mode, so no port is published. See docs/deploying.md.
# .env holds Nudge's settings and POSTGRES_PASSWORD, which goes into a URL: use only letters and digits.
name: nudge

services:
  nudge:
    build: .
    env_file: .env
    environment:
      HOST: 0.0.0.0
      DATABASE_URL: postgres://nudge:${POSTGRES_PASSWORD:?add it to .env}@postgres/nudge
    deploy:
      replicas: 2
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    cap_drop: [ALL]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: nudge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add it to .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nudge]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  postgres:
