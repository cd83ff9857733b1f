import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

# numba's cache does not record whether bounds are checked, so checked kernels get their own.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["NUMBA_CACHE_DIR"] = str(ROOT / ".numba_cache")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


NO_DATA = "TOPWORDS_TEST_DATA does not name the real corpora"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI, the lack of the real corpora is the only reason to skip."""
    report = yield
    strict = os.environ.get("TOPWORDS_TEST_NO_SKIPS")
    if strict and report.skipped and NO_DATA not in str(report.longrepr):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora, which are not ours to distribute."""
    folder = os.environ.get("TOPWORDS_TEST_DATA")
    if not folder:
        pytest.skip(NO_DATA)
    return Path(folder)


@pytest.fixture(scope="session")
def program():
    """Finds a program on PATH. Without it a test is skipped."""

    def find(name):
        path = shutil.which(name)
        if not path:
            pytest.skip(f"{name} is not installed")
        return path

    return find
