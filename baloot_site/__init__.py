"""Settings, addresses, the server and the `baloot` command: wiring only."""
