#!/bin/sh
# Starts the checkout's release beside the running one, which then hands its tables over. See docs/hosting.md.
set -eu
cd "$(dirname "$0")"

old=$(docker compose ps --quiet site)
if [ -z "$old" ]; then
    exec docker compose up --detach --build
fi
docker compose build site
count=$(($(echo "$old" | wc -l) + 1))
# If the new one never turns healthy, this fails, and the old one goes on.
docker compose up --detach --no-deps --no-recreate --wait --scale "site=$count" site
for container in $old; do
    docker stop "$container"
    docker rm "$container"
done
