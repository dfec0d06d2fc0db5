"""The guided first game, and the short lessons that follow it."""
