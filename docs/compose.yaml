# From the top of the checkout, with DISCORD_TOKEN in .env:
#   docker compose -f docs/compose.yaml up -d --build
name: jehu

services:
  jehu:
    build: ..
    env_file: ../.env
    # These win over .env, which may also serve runs outside Docker.
    environment:
      JEHU_DB: /data/jehu.db
      JEHU_HTTP: ":9090"
    volumes:
      - data:/data
    ports:
      - 127.0.0.1:9090:9090
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    # Without a mode, the mount would take the image's, and belong to root.
    tmpfs: /tmp:mode=1777
    cap_drop: [ALL]
    logging:
      driver: local

volumes:
  data:
