"""Settings, addresses, the server and what keeps it running, and the `baloot` command."""
