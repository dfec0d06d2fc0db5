"""Quick phrases and text at the table."""
