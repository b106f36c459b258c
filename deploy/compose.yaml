# Set ARGOSY_URL, ARGOSY_SECRET_KEY and POSTGRES_PASSWORD in a file named .env beside this one.
x-argosy: &argosy
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  environment:
    ARGOSY_URL: ${ARGOSY_URL:?the public address}
    ARGOSY_SECRET_KEY: ${ARGOSY_SECRET_KEY:?50 random letters}
    ARGOSY_PROXY: "*" # the port below is open to this machine alone
    DATABASE_URL: postgres://argosy:${POSTGRES_PASSWORD:?letters and digits}@database/argosy
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: argosy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, argosy]
      interval: 5s

  web:
    <<: *argosy
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:8000:8000"]
    depends_on: {database: {condition: service_healthy}}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
      interval: 10s

  worker:
    <<: *argosy
    command: [worker]
    depends_on: {web: {condition: service_healthy}}

volumes:
  database:
