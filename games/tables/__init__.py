"""Making a table, finding it, and taking or leaving its seats."""
