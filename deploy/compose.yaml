# The whole site on one server. See docs/hosting.md.
name: baloot

services:
  site:
    build: ..
    restart: unless-stopped
    command: [baloot, --host, 0.0.0.0, --workers, "${BALOOT_PROCESSES:-2}"]
    stop_grace_period: 3m # it hands its tables over one by one
    read_only: true
    tmpfs: [/tmp]
    ulimits:
      nofile: 65536
    env_file: .env
    hostname: site.${BALOOT_DOMAIN} # mail servers are greeted with it
    environment: # this wins over .env, so each takes its value from there if it has one
      BALOOT_URL: ${BALOOT_URL:-https://${BALOOT_DOMAIN:?set it in deploy/.env}}
      BALOOT_PROXY: ${BALOOT_PROXY:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16} # only these containers can reach the site
      DATABASE_URL: ${DATABASE_URL:-postgres://baloot:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/baloot}
      REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
      BALOOT_TURN: ${BALOOT_TURN:-turn:${BALOOT_DOMAIN}:3478,turn:${BALOOT_DOMAIN}:3478?transport=tcp}
    volumes: [site:/data]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: baloot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, baloot]
      interval: 5s

  # It carries news and counts rates, and holds nothing that has to outlive it.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  coturn:
    image: coturn/coturn:4.6-alpine
    restart: unless-stopped
    network_mode: host # it relays on thousands of ports
    entrypoint: [sh, /etc/baloot/start-coturn.sh]
    command: []
    environment:
      BALOOT_DOMAIN: ${BALOOT_DOMAIN}
      BALOOT_PUBLIC_IP: ${BALOOT_PUBLIC_IP:-}
      BALOOT_OWN_IP: ${BALOOT_OWN_IP:-}
    secrets: [turn]
    volumes:
      - ./start-coturn.sh:/etc/baloot/start-coturn.sh:ro
      - ./turnserver.conf:/etc/baloot/turnserver.conf:ro

  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    ulimits:
      nofile: 65536
    environment:
      BALOOT_DOMAIN: ${BALOOT_DOMAIN}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, proxy:/data]
    depends_on: [site]

# Without it, Docker gives every IPv6 visitor one address, and so one share of each rate limit.
networks:
  default:
    enable_ipv6: true

secrets:
  turn:
    environment: BALOOT_TURN_SECRET

volumes:
  site:
  postgres:
  proxy:
