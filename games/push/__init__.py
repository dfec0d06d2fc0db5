"""Notifications, by Web Push. Other features register a kind, and call `notify`."""
