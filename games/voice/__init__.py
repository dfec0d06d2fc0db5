"""Voice among the people seated."""
