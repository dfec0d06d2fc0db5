"""Import this before daphne, which makes its event loop as it is imported.

asyncio's own transports end with a cycle, which would never be collected. uvloop's do not.
"""

import asyncio
import sys

if sys.platform != "win32":
    import uvloop

    asyncio.new_event_loop, _usual = uvloop.new_event_loop, asyncio.new_event_loop
    import daphne.server  # noqa: F401

    asyncio.new_event_loop = _usual
