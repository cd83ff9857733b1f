import pytest

from analysis import read


@pytest.fixture(scope="session")
def weibo(data):
    return read(data / "corpora" / "weibo.zip").documents
