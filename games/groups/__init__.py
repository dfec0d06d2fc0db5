"""A group's permanent link, and the line for its seats."""
