#!/bin/sh
# Completes turnserver.conf in a file that only coturn can read, then starts it. Any arguments are passed on.
set -eu
umask 077

public=${BALOOT_PUBLIC_IP:-$(getent ahostsv4 "$BALOOT_DOMAIN" | awk 'NR == 1 { print $1 }')}
own=${BALOOT_OWN_IP:-$(ip -4 route get 192.0.2.1 | sed -n 's/.* src \([0-9.]*\).*/\1/p')} # it sends nothing
: "${public:?the domain has no IPv4 address: set BALOOT_PUBLIC_IP}" "${own:?set BALOOT_OWN_IP}"

file=$(mktemp)
cat "$(dirname "$0")/turnserver.conf" - >"$file" <<END
static-auth-secret=$(cat "${BALOOT_TURN_SECRET_FILE:-/run/secrets/turn}")
relay-ip=$own
external-ip=$public/$own
allowed-peer-ip=$own
allowed-peer-ip=$public
END
exec turnserver -c "$file" --log-file=stdout "$@"
