"""What a release stored, and what its docs showed, in today's code.

The insides may be moved and renamed at will, so these tests use only commands, HTTP and sockets. One that
fails has found something that an upgrade would break for a host.
"""
