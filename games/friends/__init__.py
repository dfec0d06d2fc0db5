"""Friends: asking, seeing who is online, and inviting. See docs/friends.md."""
