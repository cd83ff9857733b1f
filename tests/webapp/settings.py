"""The application's settings, kept away from the user's own data, database and broker."""

import atexit
import os
import shutil
import tempfile

os.environ["TOPWORDS_DATA_DIR"] = tempfile.mkdtemp(prefix="topwords-tests-")
atexit.register(shutil.rmtree, os.environ["TOPWORDS_DATA_DIR"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ[name] = os.environ.get(f"TOPWORDS_TEST_{name}", "")

from webapp.settings import *  # noqa: E402, F403
from webapp.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # In a file and under its usual name, where a real worker finds it too.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "topwords.sqlite3")}
