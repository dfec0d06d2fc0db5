"""The "How to play" page."""
