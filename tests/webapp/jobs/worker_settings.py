"""Settings for a real worker that knows the jobs in `gated.tasks` and uses the tests' database."""

import os

from webapp.settings import *  # noqa: F403
from webapp.settings import DATABASES, INSTALLED_APPS

INSTALLED_APPS.append("tests.webapp.jobs.gated")
DATABASES["default"]["NAME"] = os.environ["TOPWORDS_TEST_DATABASE_NAME"]
