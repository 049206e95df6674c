# From the project's folder, with DISCORD_TOKEN in .env:  docker compose -f docs/deploy/compose.yaml up -d --build
name: carolus
services:
  bot:
    build: ../..
    env_file: ../../.env
    environment:
      CAROLUS_DB: /data/carolus.db
    volumes:
      - games:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    logging:
      options:
        max-size: 10m
        max-file: "3"
volumes:
  games:
