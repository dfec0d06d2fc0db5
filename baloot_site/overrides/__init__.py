"""Where the site reaches into Twisted, daphne and Channels. Each override gives its reason.

The one that stands elsewhere is `games.live.sockets.Socket.__call__`. tests/site/test_overrides.py fails when
a library changes any method that these replace or rely on.
"""
