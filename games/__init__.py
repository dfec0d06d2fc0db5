"""Tables, matches and moves. Each feature is a subpackage."""
