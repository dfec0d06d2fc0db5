"""What every layer shares: a table's state as values, modes, jobs, and news between processes."""
