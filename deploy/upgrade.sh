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
if ! docker compose up --detach --no-deps --no-recreate --wait --scale "site=$count" site; then
    new=$(docker compose ps --all --quiet site | grep -vxF "$old")
    for container in $new; do
        docker logs --tail 20 "$container"
        docker rm --force "$container"
    done
    echo "The new release did not start, so the old one goes on." >&2
    exit 1
fi
for container in $old; do
    docker stop "$container"
    docker rm "$container"
done
