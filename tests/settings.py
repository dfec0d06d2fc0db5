"""The site's own settings, on a throwaway data folder. DATABASE_URL and REDIS_URL are honoured."""

import atexit
import os
import shutil
import tempfile

os.environ["BALOOT_DATA_DIR"] = tempfile.mkdtemp(prefix="baloot-tests-")
atexit.register(shutil.rmtree, os.environ["BALOOT_DATA_DIR"], ignore_errors=True)
os.environ["BALOOT_PACE"] = "0"
os.environ.pop("BALOOT_URL", None)
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # tests set tables up beside Playwright's event loop

from baloot_site.settings import *  # noqa: F403
from baloot_site.settings import DATA_DIR, DATABASES

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the servers that tests start can open it too.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
