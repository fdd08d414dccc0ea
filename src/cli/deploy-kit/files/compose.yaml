# In the project's folder: mkdir -p data && docker compose -f deploy/compose.yaml up -d --build
name: shard
services:
  shard:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # The owner of aushard.toml and data: see `id -u` and `id -g`.
    user: "1000:1000"
    # Limits and bans need players' own addresses, which a published port may hide.
    network_mode: host
    restart: always
    init: true
    stop_grace_period: 60s
    environment:
      AUSHARD_RESTART_STOPS_SHARD: "true"
      # A store whose folder has gone is rescued to this, which must outlast the container.
      TMPDIR: /var/tmp
    volumes:
      - ../aushard.toml:/srv/shard/aushard.toml:ro
      - ../content:/srv/shard/content:ro
      - ../data:/srv/shard/data
      # If backup.folder is elsewhere:
      # - /mnt/backups/shard:/mnt/backups/shard
      - rescued:/var/tmp
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    logging:
      driver: local
volumes:
  rescued:
