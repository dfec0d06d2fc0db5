"""The site's own settings, on a throwaway data folder. DATABASE_URL and REDIS_URL are honoured."""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

os.environ["BALOOT_DATA_DIR"] = tempfile.mkdtemp(prefix="baloot-tests-")
atexit.register(shutil.rmtree, os.environ["BALOOT_DATA_DIR"], ignore_errors=True)
os.environ["BALOOT_PACE"] = "0"
os.environ.pop("BALOOT_URL", None)
if os.environ.get("REDIS_URL") and (_worker := os.environ.get("PYTEST_XDIST_WORKER")):
    os.environ["REDIS_URL"] = urlsplit(os.environ["REDIS_URL"])._replace(path=f"/{_worker[2:]}").geturl()
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # tests set tables up beside Playwright's event loop

from baloot_site.settings import *  # noqa: F403
from baloot_site.settings import DATA_DIR, DATABASES

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the servers that tests start can open it too.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

SENDS_MAIL = True  # to Django's outbox
