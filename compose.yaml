# Put DISCORD_TOKEN=... in a file named .env beside this one, then: docker compose up --detach
services:
  layerbot:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    logging:
      driver: local

volumes:
  data:
